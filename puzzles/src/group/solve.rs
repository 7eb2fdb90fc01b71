//! From a state to a solution with its explanation.

use itertools::Itertools;
use num_bigint::BigUint;

use super::algebra::{Perm, Turn};
use super::commutators::{Effect, Toolkit, finish};
use super::error::{Error, Result};
use super::orbit::Orbit;
use super::placing::{Opening, Placer, Target};
use super::puzzle::State;
use super::quotient::{Part, Quotient};
use super::search::shortest;
use super::structure::Group;

/// Puzzles with up to this many states are searched with the larger budget, which is in colours.
const SEARCHABLE: u32 = 100_000_000;
const FULL_SEARCH: usize = 1 << 28;
/// Enough to undo a scramble of a few moves, on all but the largest puzzles.
const QUICK_SEARCH: usize = 1 << 21;
/// The widest beam for one orbit, and the width that all the orbits share.
const WIDTH: usize = 24;
const TOTAL_WIDTH: usize = 600;
/// Openings that are played out to the end, if the puzzle has one orbit.
const OPENINGS: usize = 32;

/// How to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Optimally, if the puzzle is small or the state is nearly solved; otherwise as `Commutator`.
    Auto,
    /// Parity, then pieces placed directly while that is shorter, then commutators.
    Commutator,
    /// Parity, then commutators for every piece that they can move.
    Pure,
}

/// What a step is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// A shortest solution, found by search.
    Search,
    /// Fixes a parity or a total twist.
    Parity,
    /// Places a piece of an orbit that has no 3-cycles.
    Chain,
    /// Places a piece directly.
    Place,
    /// Cycles three pieces and moves nothing else.
    ThreeCycle,
    /// Twists two pieces in opposite directions and moves nothing else.
    Twist,
}

impl StepKind {
    /// The kind in one lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            StepKind::Search => "search",
            StepKind::Parity => "parity",
            StepKind::Chain => "chain",
            StepKind::Place => "place",
            StepKind::ThreeCycle => "three-cycle",
            StepKind::Twist => "twist",
        }
    }
}

/// One step of a solution.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it is for.
    pub kind: StepKind,
    /// Its moves, in bracket notation.
    pub alg: String,
    /// How many moves that is, before any cancel with the steps around it.
    pub length: usize,
    /// What it does.
    pub effect: String,
}

/// A solution that has been replayed.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The steps run together and cancelled, with spaces between the moves.
    pub moves: String,
    /// How many moves that is.
    pub length: usize,
    /// Whether it is known that no solution is shorter.
    pub optimal: bool,
    /// How it was put together.
    pub steps: Vec<Step>,
}

/// The tables for one part beyond commutators. States that ignore other twists need others.
pub(super) struct Plan {
    quotient: Quotient,
    placer: Option<Placer>,
}

impl Group {
    /// Solves a state of this group's puzzle, or says why nothing can.
    pub fn solve(&mut self, state: &State, method: Method) -> Result<Solution> {
        let part = Part::beyond_commutators(self, &state.goal);
        let mut plan = match self.plan.take().filter(|plan| plan.quotient.part == part) {
            Some(plan) => plan,
            None => Plan { quotient: Quotient::new(self, &state.goal)?, placer: None },
        };
        let solution = self.solve_by(&mut plan, state, method);
        self.plan = Some(plan);
        solution
    }

    fn solve_by(&self, plan: &mut Plan, state: &State, method: Method) -> Result<Solution> {
        let needed = plan.quotient.solve(self, state)?;
        if let Some(word) = self.search(&plan.quotient, state, method) {
            let effect = "no sequence is shorter".to_owned();
            let steps =
                (!word.is_empty()).then(|| self.plain_step(StepKind::Search, &word, effect));
            let solution = self.replay(state, steps.into_iter().collect())?;
            return Ok(Solution { optimal: true, ..solution });
        }
        let placer = match &mut plan.placer {
            Some(placer) => placer,
            empty => empty.insert(Placer::new(self, &plan.quotient)?),
        };
        self.construct(placer, state, &needed, method)
    }

    fn search(&self, quotient: &Quotient, state: &State, method: Method) -> Option<Vec<Turn>> {
        let is_small =
            || self.states(quotient, &state.goal).is_ok_and(|n| n <= BigUint::from(SEARCHABLE));
        let budget = match method {
            Method::Auto if is_small() => FULL_SEARCH,
            Method::Auto => QUICK_SEARCH,
            Method::Commutator | Method::Pure => 0,
        };
        shortest(&self.puzzle, state, budget)
    }

    /// Plays several openings out with commutators, and takes the shortest result.
    fn construct(
        &self,
        placer: &Placer,
        state: &State,
        needed: &Perm,
        method: Method,
    ) -> Result<Solution> {
        let orbits = self.free_orbits().count().max(1);
        let count = if method == Method::Pure { 0 } else { (OPENINGS / orbits).max(1) };
        let mut openings = placer.openings(self, state, needed, count);
        if count > 0 && orbits > OPENINGS {
            // With so many orbits, a second opening would double the time for next to nothing.
            openings.remove(0);
        }
        let width = (TOTAL_WIDTH / orbits).clamp(2, WIDTH);
        let play = |opening| self.replay(state, self.play_out(state, opening, width));
        let solutions: Vec<Solution> = openings.into_iter().map(play).try_collect()?;
        Ok(solutions
            .into_iter()
            .min_by_key(|solution| solution.length)
            .expect("there is an opening"))
    }

    fn play_out(&self, state: &State, opening: Opening, width: usize) -> Vec<(Step, Vec<Turn>)> {
        let mut colours = state.colours.clone();
        let mut steps = Vec::new();
        for (target, word) in opening {
            self.puzzle.action.apply(word, &mut colours);
            let place = |slot: usize| format!("solves {}", self.puzzle.slots[slot].name);
            let (kind, effect) = match target {
                Target::Marker(marker) => {
                    (StepKind::Parity, format!("fixes {}", marker.describe(&self.orbits)))
                }
                Target::Rigid(slot) => (StepKind::Chain, place(slot)),
                Target::Slot(slot) => (StepKind::Place, place(slot)),
            };
            steps.push(self.plain_step(kind, word, effect));
        }
        for (orbit, toolkit) in self.free_orbits() {
            let effects =
                finish(orbit, toolkit, orbit.view(&colours), &orbit.view(&state.goal), width);
            steps.extend(
                effects.into_iter().map(|effect| self.commutator_step(orbit, toolkit, effect)),
            );
        }
        steps
    }

    fn plain_step(&self, kind: StepKind, word: &[Turn], effect: String) -> (Step, Vec<Turn>) {
        let alphabet = &self.puzzle.alphabet;
        let step = Step { kind, alg: alphabet.spell(word), length: alphabet.length(word), effect };
        (step, word.to_vec())
    }

    pub(super) fn commutator_step(
        &self,
        orbit: &Orbit,
        toolkit: &Toolkit,
        effect: Effect,
    ) -> (Step, Vec<Turn>) {
        let name = |slot: usize| &self.puzzle.slots[orbit.slots[slot]].name;
        let alg = toolkit.catalogue.alg(effect, &toolkit.alphabet);
        let (kind, effect) = match effect {
            Effect::Cycle(points) => {
                let slots = points.iter().map(|point| name(point / orbit.motion.twists));
                (StepKind::ThreeCycle, format!("cycles {}", { slots }.join(" -> ")))
            }
            Effect::Twist { slots: [a, b], by } => {
                (StepKind::Twist, format!("twists {} by +{by} and {} by -{by}", name(a), name(b)))
            }
        };
        let word = toolkit.word(&alg);
        let length = self.puzzle.alphabet.length(&word);
        (Step { kind, alg: alg.spell(&toolkit.alphabet), length, effect }, word)
    }

    /// Runs the steps together, and checks on the whole puzzle that the result solves it.
    fn replay(&self, state: &State, steps: Vec<(Step, Vec<Turn>)>) -> Result<Solution> {
        let alphabet = &self.puzzle.alphabet;
        let (steps, words): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
        let word = alphabet.word(words.into_iter().flatten());
        let mut state = state.clone();
        self.puzzle.action.apply(&word, &mut state.colours);
        if !state.is_solved() && !self.puzzle.kind.regrip(state).is_solved() {
            return Err(Error::WrongAnswer);
        }
        Ok(Solution {
            moves: alphabet.spell(&word),
            length: alphabet.length(&word),
            optimal: false,
            steps,
        })
    }
}
