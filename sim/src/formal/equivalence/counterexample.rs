//! A run that shows a fault: replayed, tidied, and put into words.

use serde::Serialize;

use super::import::UNKNOWN;
use super::miter::{Cycle, Miter, Ports, Run, Scope};
use super::specification::SETTINGS;
use crate::formal::formula::{Formula, Literal};
use crate::formal::trace::Trace;

/// Tidying replays a run once for each input in each cycle, so a longer run is left as it is.
const LONGEST_TIDIED: usize = 24;

/// The part of a module that is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    /// Moves alone show it.
    Move,
    /// Moves alone show it, and `state_o` is right while `done_o` is wrong.
    Done,
    /// It takes a command that should hold the state.
    UnusedCode,
    /// It takes a reset.
    Reset,
    /// It takes the load port.
    Load,
}

/// What a machine shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outputs {
    /// Its state in one word, if it has a `state_o`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    /// Its `done_o`.
    pub done: bool,
    /// Its state as a picture, line by line.
    #[serde(skip)]
    pub picture: Vec<String>,
}

/// A sequence of inputs after which a module differs from our machine.
pub struct Counterexample {
    /// What is at fault.
    pub kind: FaultKind,
    /// The size and rules of a game of Lights Out, at the first reset.
    pub game: Option<String>,
    /// What is asked for in each clock after that reset.
    pub steps: Vec<String>,
    /// The outputs differ as soon as the last step is on the inputs, before its clock edge.
    pub is_early: bool,
    /// No shorter sequence shows a fault of this kind.
    pub is_shortest: bool,
    /// What our machine shows.
    pub expected: Outputs,
    /// What the module shows.
    pub actual: Outputs,
    /// Every port in every cycle, with our outputs as `expected_state_o` and `expected_done_o`.
    pub trace: Trace,
}

impl Counterexample {
    /// `None` if the run shows no fault after all.
    pub(super) fn new(
        miter: &Miter,
        scope: Scope,
        run: Run,
        is_shortest: bool,
        moves_are_right: bool,
    ) -> Option<Counterexample> {
        let cycles = replay(miter, scope, &tidy(miter, scope, run))?;
        let [.., before, last] = &cycles[..] else { return None };
        let mut views = miter.views(&mut Formula::default(), &before.next);
        let mut is_early = false;
        if views.iter().all(|view| view.differs == Literal::FALSE) {
            // The last cycle's inputs bring the fault out, or else an `x`, which a view takes as 0.
            let mut defined = last.inputs.clone();
            defined.insert(UNKNOWN, miter.idle()[UNKNOWN].clone());
            let again = miter.clock(&mut Formula::default(), scope, &before.next, &defined);
            is_early = again.differs == Literal::TRUE;
            views[miter.specification.view_of(&last.inputs)].actual = last.actual.clone();
            views[0].actual.insert("done_o", last.actual["done_o"].clone());
        }
        if scope == Scope::UnusedCodes && views.len() == 1 {
            // The view has the idle code on `cmd_i`, and the outputs may react to just that.
            let moving =
                miter.clock(&mut Formula::default(), Scope::Moves, &before.next, &last.inputs);
            is_early |= moving.differs == Literal::FALSE;
        }
        let outputs = |side: fn(&Cycle) -> &Ports| {
            let parts = Vec::from_iter(views.iter().filter_map(|view| side(view).get("state_o")));
            let done = side(&views[0])["done_o"][0] == Literal::TRUE;
            miter.specification.outputs(&views[0].inputs, &parts, done)
        };
        let (expected, actual) = (outputs(|view| &view.expected), outputs(|view| &view.actual));

        let asked = &cycles[1..cycles.len() - usize::from(!is_early)];
        let ends_in_move =
            asked.last().is_some_and(|it| miter.specification.is_plain_move(&it.inputs));
        let kind = match scope {
            _ if expected.state.is_some()
                && expected.state == actual.state
                && scope == Scope::Moves =>
            {
                FaultKind::Done
            }
            _ if asked.last().is_none_or(|it| it.inputs["rst_i"][0] == Literal::TRUE) => {
                FaultKind::Reset
            }
            // A load may merely be the quick way to a state in which a move goes wrong.
            Scope::Loads if ends_in_move && !moves_are_right && asked.len() > 1 => FaultKind::Move,
            Scope::Moves => FaultKind::Move,
            Scope::UnusedCodes => FaultKind::UnusedCode,
            Scope::Resets => FaultKind::Reset,
            Scope::Loads => FaultKind::Load,
        };
        Some(Counterexample {
            kind,
            game: miter.specification.game(&cycles[0].inputs),
            steps: asked.iter().map(|cycle| miter.specification.step(&cycle.inputs)).collect(),
            is_early,
            is_shortest,
            expected,
            actual,
            trace: trace(miter, &cycles),
        })
    }
}

/// The cycles from the first reset on, if the last shows a fault.
fn replay(miter: &Miter, scope: Scope, Run(choices): &Run) -> Option<Vec<Cycle>> {
    let formula = &mut Formula::default();
    let mut cycles = vec![miter.reset(formula, choices.first()?)];
    for choice in &choices[1..] {
        let cycle = miter.clock(formula, scope, &cycles.last()?.next, choice);
        cycles.push(cycle);
    }
    (cycles.len() > 1 && cycles.last()?.differs == Literal::TRUE).then_some(cycles)
}

/// A solver sets the inputs that do not matter at random. This puts them back to idle.
fn tidy(miter: &Miter, scope: Scope, mut run: Run) -> Run {
    if run.clocks() > LONGEST_TIDIED {
        return run;
    }
    let idle = miter.idle();
    for at in (0..run.0.len()).rev() {
        for name in SETTINGS.into_iter().chain(["rst_i", "load_i", "state_i", "press_i", "cmd_i"]) {
            let Some(value) = idle.get(name).filter(|&value| *value != run.0[at][name]) else {
                continue;
            };
            let mut simpler = run.clone();
            simpler.0[at].insert(name, value.clone());
            if replay(miter, scope, &simpler).is_some() {
                run = simpler;
            }
        }
    }
    run
}

fn trace(miter: &Miter, cycles: &[Cycle]) -> Trace {
    let ports = miter.specification.listing().ports;
    let names = ports.iter().map(|port| port.name).filter(|name| miter.module.has(name));
    let signals = |cycle: &Cycle| {
        let mut signals = Vec::new();
        for name in names.clone() {
            let value = cycle.inputs.get(name).or(cycle.actual.get(name));
            signals.extend(value.map(|bits| (name.to_owned(), bits.clone())));
            let expected = cycle.expected.get(name);
            signals.extend(expected.map(|bits| (format!("expected_{name}"), bits.clone())));
        }
        signals
    };
    Trace::of(cycles.iter().map(signals))
}
