//! Shortest answers for any puzzle of the model, by meeting in the middle.
//!
//! A hashed table holds the exact distance of every state near the goal, and iterative deepening
//! searches from the puzzle until it meets one. The table gains a layer whenever searching without
//! it would cost more, so its size follows those of the puzzle and of the batch. The answer does
//! not: it is always the first shortest one in the order of the moves.

mod meet_in_the_middle;
mod packing;
mod pruning_table;
mod sparse;
mod steps;

use std::sync::Arc;

use itertools::Itertools;
use rand::RngCore;

use super::tips::{Tip, tips};
use crate::model::{Mechanism, Metric, Piece};
use crate::watch::{Stopped, Watch};
use meet_in_the_middle::{MeetInTheMiddle, PackedSearch, Query};
use packing::{Fields, Packed};
use sparse::{Sparse, most_codes};
use steps::Steps;

/// A brief search always sees this far, unless that takes [`MOST_BRIEF_WORK`] times its work.
const LEAST_BRIEF_LENGTH: usize = 3;
const MOST_BRIEF_WORK: f64 = 100.0;
/// Work is counted in lookups of a state of so many bytes.
const SMALL_STATE_BYTES: f64 = 40.0;
/// Packed states' move tables may take this part of the memory.
const MOVE_TABLE_SHARE: usize = 4;
/// Under forbidden states, a census that may not fit gives up at this part of the memory.
const TRIAL_SHARE: usize = 32;

/// What one call may use.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The most bytes that the pruning table may take.
    pub memory: usize,
    /// No fewer than the states that the moves reach, tips apart. It may be infinite.
    pub states: f64,
    /// Stops the call.
    pub watch: &'a Watch,
}

/// Where a search begins.
#[derive(Clone, Copy)]
pub struct Starts<'a> {
    /// A path may leave from any of them.
    pub states: &'a [Vec<Piece>],
    /// A generator that no listed path begins or ends with.
    pub free: Option<usize>,
}

/// A way to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Which start it leaves from.
    pub start: usize,
    /// Indices of the mechanism's moves.
    pub moves: Vec<usize>,
    /// How many of them are not the last turns of tips.
    pub depth: usize,
}

/// A table of every state would not fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooLarge {
    /// What it may take.
    pub bytes: f64,
}

/// Finds shortest paths, from any number of threads.
pub struct OptimalSearch {
    mechanism: Arc<Mechanism>,
    tips: Vec<Tip>,
    /// The first goal, which says where the tips must end.
    goal: Vec<Piece>,
    goals: usize,
    search: Box<dyn PackedSearch>,
}

impl OptimalSearch {
    /// A search whose table holds only the goals so far. It takes quicker move tables if
    /// `memory` has room for them.
    pub fn new(
        mechanism: Arc<Mechanism>,
        metric: Metric,
        goals: &[Vec<Piece>],
        memory: usize,
    ) -> OptimalSearch {
        let Mechanism { orbits, moves, generators, .. } = &*mechanism;
        let is_step = moves.iter().map(|m| generators[m.generator].is_step(m.amount, metric));
        let mut allowed = is_step.positions(|is| is).collect_vec();
        let tips = tips((orbits, moves), &allowed, mechanism.has_illegal_states, goals.len());
        let mut orbits = orbits.clone();
        for tip in &tips {
            orbits[tip.orbit].periods = vec![1];
            allowed.retain(|index| !tip.moves.contains(index));
        }
        let steps = Steps::new(&mechanism, allowed, metric);
        // No move ends in a forbidden state, even if that is the goal.
        let legal = goals.iter().filter(|goal| mechanism.is_legal(goal));
        let legal = legal.map(|goal| without_tips(&tips, goal)).collect_vec();
        macro_rules! search_of {
            ($space:ty, $layout:expr) => {
                Box::new(MeetInTheMiddle::new(<$space>::new(&mechanism, $layout, steps), &legal))
            };
        }
        let fields = Fields::of(&orbits, memory / MOVE_TABLE_SHARE, steps.moves.len());
        let search: Box<dyn PackedSearch> = match fields.map(|fields| (fields.words(), fields)) {
            Some((1, fields)) => search_of!(Packed<1>, fields),
            Some((2, fields)) => search_of!(Packed<2>, fields),
            Some((3, fields)) => search_of!(Packed<3>, fields),
            Some((5, fields)) => search_of!(Packed<5>, fields),
            _ if most_codes(&orbits) <= 1 << u8::BITS => search_of!(Sparse<u8>, &orbits),
            _ => search_of!(Sparse<u16>, &orbits),
        };
        OptimalSearch { mechanism, tips, goal: goals[0].clone(), goals: goals.len(), search }
    }

    /// Says how many puzzles are coming, so that the table grows early.
    pub fn expect(&self, puzzles: usize) {
        self.search.expect(puzzles);
    }

    /// The memory that it takes beside the pruning table and the mechanism.
    pub fn fixed_bytes(&self) -> usize {
        self.search.fixed_bytes()
    }

    /// Empties the pruning table, if that takes more than so many bytes.
    pub fn shrink_to(&self, memory: usize) {
        self.search.shrink_to(memory);
    }

    /// The ways in which the tips can be twisted.
    pub fn tip_states(&self) -> f64 {
        self.tips.iter().map(|tip| (tip.moves.len() + 1) as f64).product()
    }

    /// About how many paths of this depth lead from a far state to a goal.
    pub fn likely_paths(&self, depth: usize, limits: &Limits) -> f64 {
        self.search.sequences(depth) * self.goals as f64 / limits.states
    }

    /// The depth that can be searched with about so many lookups. A layer of the table that
    /// `memory` cannot hold makes the search shallower, not slower.
    pub fn brief_depth(&self, work: f64, memory: usize) -> usize {
        let (bytes, goals) = (self.search.bytes_per_state() as f64, self.goals as f64);
        let work = work / (bytes / SMALL_STATE_BYTES).max(1.0);
        let within = |work: f64| (1..64).take_while(|&n| self.search.sequences(n) <= work).count();
        let radius = |work: f64| within(work / 4.0 / goals);
        let fitting = within(memory as f64 / bytes / goals);
        let depth = |work: f64| within(work) + radius(work).min(fitting);
        let is_cramped = fitting < radius(work * MOST_BRIEF_WORK).min(LEAST_BRIEF_LENGTH / 2);
        let least = LEAST_BRIEF_LENGTH.min(depth(work * MOST_BRIEF_WORK));
        depth(work).max(if is_cramped { 0 } else { least })
    }

    /// The first shortest path, unless its depth is over `deepest`. If no goal can be reached,
    /// that may take for ever to find out.
    pub fn shortest(
        &self,
        starts: Starts,
        deepest: usize,
        limits: &Limits,
    ) -> Result<Option<Path>, Stopped> {
        let bodies = self.bodies(starts);
        let query = self.query(&bodies, None, limits);
        if !query.is_legal && bodies[0] == self.goal {
            return Ok(Some(Path { start: 0, moves: Vec::new(), depth: 0 }));
        } else if !self.mechanism.illegal.is_empty()
            && self.search.is_trapped(&bodies[0], limits)?
        {
            return Ok(None);
        }
        let mut found = None;
        self.search.shortest(&query, deepest, &mut |start, moves| {
            found = Some(self.with_tips(starts, start, moves));
            true
        })?;
        Ok(found)
    }

    /// Shows `visit` each path of this depth until it returns true. Moves that commute come in one
    /// order only, and no path goes on after it has arrived.
    pub fn list(
        &self,
        starts: Starts,
        depth: usize,
        limits: &Limits,
        mut visit: impl FnMut(Path) -> bool,
    ) -> Result<(), Stopped> {
        let bodies = self.bodies(starts);
        let query = Query { all: true, ..self.query(&bodies, starts.free, limits) };
        let mut visit = |start, moves| visit(self.with_tips(starts, start, moves));
        self.search.exactly(&query, depth, &mut visit)
    }

    fn bodies(&self, starts: Starts) -> Vec<Vec<Piece>> {
        starts.states.iter().map(|start| without_tips(&self.tips, start)).collect()
    }

    fn query<'a>(
        &self,
        starts: &'a [Vec<Piece>],
        free: Option<usize>,
        limits: &'a Limits<'a>,
    ) -> Query<'a> {
        let is_legal = starts.iter().all(|start| self.mechanism.is_legal(start));
        Query { starts, is_legal, all: false, free, limits }
    }

    fn with_tips(&self, starts: Starts, start: usize, mut moves: Vec<usize>) -> Path {
        let finish = |tip: &Tip| {
            let gained = moves.iter().map(|&m| self.mechanism.moves[m].sources[tip.slot].twist);
            let twist = usize::from(starts.states[start][tip.slot].twist) + gained.sum::<usize>();
            tip.finish(twist, self.goal[tip.slot].twist.into())
        };
        let (depth, last) = (moves.len(), self.tips.iter().filter_map(finish).collect_vec());
        moves.extend(last);
        Path { start, moves, depth }
    }

    /// How many states lie at each distance from the goals.
    pub fn census(&self, limits: &Limits) -> Result<Result<Vec<usize>, TooLarge>, Stopped> {
        let too_large =
            TooLarge { bytes: (limits.states + 1.0) * self.search.bytes_per_state() as f64 };
        let memory = match too_large.bytes <= limits.memory as f64 {
            true => limits.memory,
            false if self.mechanism.illegal.is_empty() => return Ok(Err(too_large)),
            false => limits.memory / TRIAL_SHARE,
        };
        let with_tip = |counts: Vec<usize>, tip: &Tip| {
            let (untwisted, twisted) = (counts.iter().chain(&[0]), [0].iter().chain(&counts));
            untwisted.zip(twisted).map(|(a, b)| a + b * tip.moves.len()).collect()
        };
        let counts = self.search.census(&Limits { memory, ..*limits })?.ok_or(too_large);
        Ok(counts.map(|counts| self.tips.iter().fold(counts, with_tip)))
    }

    /// After a census, the moves to a uniformly random state, tips apart.
    pub fn random_path(&self, rng: &mut dyn RngCore) -> Vec<usize> {
        self.search.random(rng)
    }
}

fn without_tips(tips: &[Tip], pieces: &[Piece]) -> Vec<Piece> {
    let mut pieces = pieces.to_vec();
    tips.iter().for_each(|tip| pieces[tip.slot].twist = 0);
    pieces
}
