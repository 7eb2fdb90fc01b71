//! From a state to a solution with its explanation.

use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;

use super::commutators::finish;
use super::placing::{Opening, Placer, Target, joined};
use super::quotient::{Part, Quotient};
use super::search::shortest;
use super::step::{Step, StepKind};
use super::structure::Structure;
use crate::model::algebra::{Perm, Turn};
use crate::model::{self, Puzzle, State};
use crate::watch::{Stopped, Watch};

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
#[non_exhaustive]
pub enum Method {
    /// Optimally, if the puzzle is small or the state is nearly solved; otherwise as `Commutator`.
    Auto,
    /// Parity, then pieces placed directly while that is shorter, then commutators.
    Commutator,
    /// Parity, then commutators for every piece that they can move.
    Pure,
}

/// A solution that has been replayed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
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

/// Why a state was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// It has no solution, or the puzzle is past a limit.
    #[error(transparent)]
    Puzzle(#[from] model::Error),
    /// The watch stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// An answer failed its replay.
    #[error("the answer found does not solve the puzzle; please report this as a bug")]
    WrongAnswer,
}

/// A puzzle with its orbits and commutators worked out. Make one, and solve many states with it.
pub struct Group {
    pub(super) structure: Structure,
    /// The puzzle with the moves that a search tries. A large cube has its outer blocks too.
    searched: Puzzle,
    /// What the last solve prepared.
    plan: Option<Plan>,
}

/// The tables for one part beyond commutators. States that ignore other twists need others.
struct Plan {
    quotient: Quotient,
    placer: Option<Placer>,
}

/// Steps, each with its word.
type Steps = Vec<(Step, Vec<Turn>)>;

impl Group {
    /// Splits the puzzle into orbits, and discovers their commutators.
    pub fn new(puzzle: Puzzle, watch: &Watch) -> Result<Group, Stopped> {
        let structure = Structure::new(puzzle, watch)?;
        let searched = match &structure.puzzle {
            cube if cube.turns_freely() && cube.cube_size() > Some(3) => cube.for_answers(),
            other => other.clone(),
        };
        Ok(Group { structure, searched, plan: None })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.structure.puzzle
    }

    /// Solves a state of this group's puzzle, or says why nothing can.
    pub fn solve(
        &mut self,
        state: &State,
        method: Method,
        watch: &Watch,
    ) -> Result<Solution, Error> {
        self.puzzle().owns(state)?;
        let _task = watch.task("solving");
        let (group, given) = (&self.structure, state);
        group.refuse_illegal()?;
        let mut state = group.puzzle.seen(given).into_owned();
        if let Some(cube) =
            group.puzzle.cube().filter(|_| group.puzzle.turns_freely() && !group.puzzle.is_aimed())
        {
            state.goal = cube.nearest_goal(&state.colours);
        }
        let part = Part::beyond_commutators(group, &state.goal);
        let plan = match self.plan.take().filter(|plan| plan.quotient.part == part) {
            Some(plan) => plan,
            None => Plan { quotient: Quotient::new(group, &state.goal)?, placer: None },
        };
        let Plan { quotient, placer } = self.plan.insert(plan);
        let (needed, state) = group.puzzle.in_some_colouring(given, |coloured| {
            let state = State::new(group.puzzle.seen(coloured).colours.clone(), state.goal.clone());
            Ok((quotient.solve(group, &state)?, state))
        })?;

        let is_small =
            || quotient.states(group, &state.goal).is_ok_and(|n| n <= BigUint::from(SEARCHABLE));
        let budget = match method {
            Method::Auto if is_small() => FULL_SEARCH,
            Method::Auto => QUICK_SEARCH,
            Method::Commutator | Method::Pure => 0,
        };
        if let Some(word) = shortest(&self.searched, &state, budget, watch)? {
            let effect = "no sequence is shorter".to_owned();
            let step = Step::plain(&self.searched, StepKind::Search, &word, effect);
            let steps = if word.is_empty() { Vec::new() } else { vec![step] };
            return Ok(Solution { optimal: true, ..replay(&self.searched, &state, steps)? });
        }
        let placer = match placer {
            Some(placer) => placer,
            empty => empty.insert(Placer::new(group, quotient)?),
        };
        construct(group, placer, &state, &needed, method, watch)
    }
}

/// Plays several openings out with commutators, and takes the shortest result.
fn construct(
    group: &Structure,
    placer: &Placer,
    state: &State,
    needed: &Perm,
    method: Method,
    watch: &Watch,
) -> Result<Solution, Error> {
    let orbits = group.free_orbits().count().max(1);
    let count = if method == Method::Pure { 0 } else { (OPENINGS / orbits).max(1) };
    let mut openings = placer.openings(group, state, needed, count);
    if count > 0 && orbits > OPENINGS {
        // With so many orbits, a second opening would double the time for next to nothing.
        openings.remove(0);
    }
    let width = (TOTAL_WIDTH / orbits).clamp(2, WIDTH);
    let play =
        |opening| replay(&group.puzzle, state, play_out(group, state, opening, width, watch)?);
    let solutions: Vec<Solution> = openings.into_iter().map(play).try_collect()?;
    Ok(solutions.into_iter().min_by_key(|solution| solution.length).expect("there is an opening"))
}

fn play_out(
    group: &Structure,
    state: &State,
    opening: Opening,
    width: usize,
    watch: &Watch,
) -> Result<Steps, Stopped> {
    let (puzzle, mut colours) = (&group.puzzle, state.colours.clone());
    opening.iter().for_each(|(_, word)| puzzle.action.apply(word, &mut colours));
    let explain = |(targets, word): (Vec<Target>, Vec<Turn>)| Step::opening(group, &targets, &word);
    let mut steps = joined(&opening, &puzzle.alphabet).into_iter().map(explain).collect_vec();
    for (orbit, toolkit) in group.free_orbits() {
        watch.check()?;
        let effects = finish(orbit, toolkit, orbit.view(&colours), &orbit.view(&state.goal), width);
        steps.extend(effects.into_iter().map(|it| Step::commutator(puzzle, orbit, toolkit, it)));
    }
    Ok(steps)
}

/// Runs the steps together, and checks on the whole puzzle that the result solves it.
fn replay(puzzle: &Puzzle, state: &State, steps: Steps) -> Result<Solution, Error> {
    let alphabet = &puzzle.alphabet;
    let (steps, words): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
    let word = alphabet.word(words.into_iter().flatten());
    let mut colours = state.colours.clone();
    puzzle.action.apply(&word, &mut colours);
    if colours != state.goal && !puzzle.is_solved(&State::new(colours, puzzle.start.goal.clone())) {
        return Err(Error::WrongAnswer);
    }
    Ok(Solution {
        moves: alphabet.spell(&word),
        length: alphabet.length(&word),
        optimal: false,
        steps,
    })
}
