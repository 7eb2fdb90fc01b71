//! Which methods are tried, in which order, and what their findings add up to.
//!
//! Each scope is a question of its own. A fault is named after the narrowest scope that shows it,
//! so the check goes on until the scopes below that one are proved, or time runs out.

use std::time::Duration;

use super::counterexample::Counterexample;
use super::miter::{Miter, Run, Scope};
use super::{Equivalence, abc, divergence, enumeration, induction, round_trips, triggers};
use crate::Error;
use crate::tools::{ABC, Workspace};

#[derive(Clone, Copy)]
enum Method {
    /// With at most this many bytes of states.
    Enumeration(usize),
    Induction,
    InductionOnEncoding,
    RoundTrips,
    Triggers,
    Divergence,
    /// Bounded model checking, with these options for ABC.
    Bounded(&'static str),
    /// Proofs and searches that give no shortest run, as commands for ABC.
    Abc(&'static str),
}

/// The cheapest come first. Each attempt gets at most this share of the time that is left.
const METHODS: [(Method, f64, &str); 13] = [
    (Method::Enumeration(1 << 17), 0.25, "trying short sequences"),
    (Method::Induction, 0.5, "induction"),
    (Method::Bounded("-F 8 -C 200"), 0.1, "bounded model checking"),
    (Method::Triggers, 0.2, "raising rare signals"),
    (Method::InductionOnEncoding, 0.4, "induction on the encoding"),
    (Method::RoundTrips, 0.2, "solving scrambles"),
    (Method::Divergence, 0.2, "following the matched flip-flops"),
    (Method::Abc("scorr; pdr -F 2 -C 100"), 0.2, "matching flip-flops"),
    (Method::Bounded("-F 16 -C 5000"), 0.08, "bounded model checking"),
    (Method::Abc("sim3 -W 1 -F 100 -R 100 -S 1000 -N 1"), 0.05, "random simulation"),
    (Method::Enumeration(1 << 28), 0.6, "visiting every state"),
    (Method::Abc("scorr; pdr"), 0.1, "property-directed reachability"),
    (Method::Bounded(""), 1.0, "deeper bounded model checking"),
];

/// What is known of one scope.
#[derive(Clone, Default)]
pub struct Finding {
    /// No run shows a fault in fewer clocks than this.
    pub clean: usize,
    /// The shortest run that is known to show one.
    pub run: Option<Run>,
}

impl Finding {
    /// The value of `clean` for a proof.
    pub const PROVED: usize = usize::MAX;

    fn is_settled(&self) -> bool {
        self.clean >= self.run.as_ref().map_or(Finding::PROVED, Run::clocks)
    }
}

/// Compares the miter's two machines. `None` if time ran out before one clock was checked.
pub fn decide(
    miter: &Miter,
    time_left: impl Fn() -> Duration,
    workspace: &mut Workspace,
) -> Result<Option<Equivalence>, Error> {
    let scopes = miter.scopes();
    let mut findings = vec![Finding::default(); scopes.len()];
    let is_open = |findings: &[Finding], at: usize| {
        !findings[at].is_settled() && findings[..at].iter().all(|below| below.run.is_none())
    };
    let task = workspace.watch().task("checking");
    for (method, share, label) in METHODS {
        // A proof of a wide scope settles the narrower ones, and so does a fault the other way.
        let has_fault = findings.iter().any(|finding| finding.run.is_some());
        let mut order = Vec::from_iter(0..scopes.len());
        if method.starts_wide(has_fault) {
            order.reverse();
        }
        for (turn, &at) in order.iter().enumerate() {
            if !is_open(&findings, at) || time_left().is_zero() {
                continue;
            }
            task.step(label);
            let waiting = order[turn..].iter().filter(|&&at| is_open(&findings, at)).count();
            let share = if share < 1.0 { share } else { 1.0 / waiting as f64 };
            let known = &findings[at];
            let attempt = |tools: &mut Workspace| method.attempt(miter, scopes[at], known, tools);
            let found = workspace.for_at_most(time_left().mul_f64(share), attempt)?;
            let Finding { clean, run } = found.unwrap_or_default();
            findings[..=at].iter_mut().for_each(|below| below.clean = below.clean.max(clean));
            let runs = findings[at].run.take().into_iter().chain(run);
            findings[at].run = runs.min_by_key(Run::clocks);
        }
    }

    for (&scope, finding) in scopes.iter().zip(&findings) {
        let Some(run) = finding.run.clone() else { continue };
        let moves_are_right = findings[0].clean == Finding::PROVED;
        let found = Counterexample::new(miter, scope, run, finding.is_settled(), moves_are_right);
        let found = found.ok_or_else(|| workspace.failure(ABC, "its run failed the replay"))?;
        return Ok(Some(Equivalence::Refuted(Box::new(found))));
    }
    Ok(match (findings[0].clean, findings[scopes.len() - 1].clean) {
        (_, Finding::PROVED) => Some(Equivalence::Proved),
        (_, 0 | 1) => None,
        (moves, clocks) => Some(Equivalence::Bounded {
            clocks: clocks - 1,
            moves: (moves != Finding::PROVED).then(|| moves - 1),
        }),
    })
}

impl Method {
    fn starts_wide(self, has_fault: bool) -> bool {
        match self {
            Method::Induction | Method::InductionOnEncoding => true,
            Method::Enumeration(memory) => memory > 1 << 20 && !has_fault,
            Method::Abc(commands) => commands.contains("pdr"),
            Method::Bounded(_) | Method::RoundTrips | Method::Triggers | Method::Divergence => {
                false
            }
        }
    }

    fn attempt(
        self,
        miter: &Miter,
        scope: Scope,
        known: &Finding,
        workspace: &mut Workspace,
    ) -> Result<Finding, Error> {
        let mut by_induction = |with_encoding: bool| {
            let is_proved = induction::proves(miter, scope, with_encoding, workspace)?;
            Ok(Finding { clean: if is_proved { Finding::PROVED } else { 0 }, run: None })
        };
        // These need the module to show its whole state, or to load it, in one clock.
        let shows_state = miter.module.has("state_o");
        let loads_state = miter.module.has("load_i") && miter.specification.views().len() == 1;
        match (self, &known.run) {
            (Method::Enumeration(memory), run) => {
                let clocks = run.as_ref().map_or(usize::MAX, Run::clocks);
                Ok(enumeration::search(miter, scope, (clocks, memory), workspace.watch()))
            }
            (Method::RoundTrips, None) if !shows_state && scope == Scope::Moves => {
                Ok(Finding { clean: 0, run: round_trips::search(miter, workspace.watch()) })
            }
            (Method::Triggers, None) if scope <= Scope::UnusedCodes => {
                Ok(Finding { clean: 0, run: triggers::search(miter, scope, workspace)? })
            }
            (Method::Divergence, None) if !shows_state && scope <= Scope::UnusedCodes => {
                Ok(Finding { clean: 0, run: divergence::search(miter, scope, workspace)? })
            }
            (Method::Bounded(options), run) => {
                let shorter = run.as_ref().filter(|_| options.is_empty()).map_or(0, Run::clocks);
                abc::ask(miter, scope, &format!("bmc3 -v -g -F {shorter} {options}"), workspace)
            }
            (Method::Induction, None) if shows_state => by_induction(false),
            (Method::InductionOnEncoding, None) if loads_state => by_induction(true),
            (Method::Abc(commands), None) => abc::ask(miter, scope, commands, workspace),
            _ => Ok(Finding::default()),
        }
    }
}
