//! From a state to a solution with its explanation.

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use num_bigint::BigUint;

use super::Budget;
use super::commutators::finish;
use super::placing::{Opening, Placer, Target, joined};
use super::quotient::{Part, Quotient};
use super::search::shortest;
use super::step::{Step, StepKind};
use super::structure::Structure;
use crate::model::algebra::{Perm, Turn};
use crate::model::{self, Puzzle, State};
use crate::stage::Stage;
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
/// What making a plan usually takes.
const PLAN_BYTES: usize = 48 << 20;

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
    pub(super) structure: Arc<Structure>,
    /// The limit on memory, as a [`Budget`] has it.
    memory: usize,
    /// The puzzle with the moves that a search tries. A large cube has its outer blocks too.
    searched: Puzzle,
    /// What the last solve prepared.
    plan: Mutex<Option<Arc<Plan>>>,
}

/// The tables for one part beyond commutators. States that ignore other twists need others.
struct Plan {
    part: Part,
    quotient: Stage<Quotient>,
    placer: Stage<Placer>,
}

/// Steps, each with its word.
type Steps = Vec<(Step, Vec<Turn>)>;

impl Group {
    /// Splits the puzzle into orbits, and discovers their commutators.
    pub fn new(puzzle: Puzzle, budget: Budget) -> Result<Group, Error> {
        Ok(Group::of(Arc::new(Structure::new(puzzle, budget)?), budget.memory))
    }

    pub(super) fn of(structure: Arc<Structure>, memory: usize) -> Group {
        let searched = match &structure.puzzle {
            cube if cube.turns_freely() && cube.cube_size() > Some(3) => cube.for_answers(),
            other => other.clone(),
        };
        Group { structure, memory, searched, plan: Mutex::default() }
    }

    /// About the most memory that it takes from now on.
    pub(crate) fn bytes(&self) -> usize {
        self.structure.bytes + PLAN_BYTES
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.structure.puzzle
    }

    /// Solves a state of this group's puzzle, or says why nothing can.
    pub fn solve(&self, state: &State, method: Method, watch: &Watch) -> Result<Solution, Error> {
        self.puzzle().owns(state)?;
        let _task = watch.task("solving");
        let (group, given) = (&*self.structure, state);
        let budget = Budget { watch, memory: self.memory };
        group.refuse_illegal()?;
        let mut state = group.puzzle.seen(given).into_owned();
        if let Some(cube) =
            group.puzzle.cube().filter(|_| group.puzzle.turns_freely() && !group.puzzle.is_aimed())
        {
            state.goal = cube.nearest_goal(&state.colours);
        }
        let plan = self.plan(Part::beyond_commutators(group, &state.goal));
        let quotient = plan.quotient.get(|| Quotient::new(group, &state.goal, budget))?;
        let solved = group.puzzle.in_some_colouring(given, |coloured| {
            let state = State::new(group.puzzle.seen(coloured).colours.clone(), state.goal.clone());
            Ok::<_, Error>((quotient.solve(group, &state, watch)?, state))
        });
        watch.check()?;
        let (needed, state) = solved?;

        let count = || quotient.states(group, &state.goal, watch);
        let colours = match method {
            Method::Auto if count().is_ok_and(|n| n <= BigUint::from(SEARCHABLE)) => FULL_SEARCH,
            Method::Auto => QUICK_SEARCH,
            Method::Commutator | Method::Pure => 0,
        };
        let room = budget.share() / 2 / Perm::bytes(state.goal.len());
        let limit = room.min(colours / state.goal.len());
        if let Some(word) = shortest(&self.searched, &state, limit, watch)? {
            let effect = "no sequence is shorter".to_owned();
            let step = Step::plain(&self.searched, StepKind::Search, &word, effect);
            let steps = if word.is_empty() { Vec::new() } else { vec![step] };
            return Ok(Solution { optimal: true, ..replay(&self.searched, &state, steps)? });
        }
        let placer = plan.placer.get(|| Placer::new(group, quotient, budget))?;
        construct(group, placer, &state, &needed, method, watch)
    }

    /// The last plan if that was for the same part, or else an empty one.
    fn plan(&self, part: Part) -> Arc<Plan> {
        let mut last = self.plan.lock().expect("nothing panics with the lock");
        let empty = |part| Arc::new(Plan { part, quotient: Stage::new(), placer: Stage::new() });
        let plan = last.take().filter(|plan| plan.part == part).unwrap_or_else(|| empty(part));
        last.insert(plan).clone()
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
    let mut openings = placer.openings(group, state, needed, count, watch)?;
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
        let effects =
            finish(orbit, toolkit, orbit.view(&colours), &orbit.view(&state.goal), width, watch)?;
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
