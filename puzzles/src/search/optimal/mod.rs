//! Shortest answers for any puzzle of the model, by meeting in the middle.
//!
//! A hashed table holds the exact distance of every state near the goal, and iterative deepening
//! searches from the puzzle until it meets one. The table gains a layer whenever searching without
//! it would cost more, so its size follows those of the puzzle and of the batch. The answer does
//! not: it is always the first shortest one in the order of the moves.

mod meeting;
mod packing;
mod pruning_table;
mod steps;
mod tips;

use itertools::Itertools;
use rand::RngCore;

use crate::model::{Mechanism, Piece};
use crate::watch::{Stopped, Watch};
use meeting::{Engine, Errand, Meeting};
use packing::{Fields, Packed, Plain, is_legal};
use steps::Steps;
use tips::{Tip, tips};

/// A brief search always sees this far, unless that takes [`MOST_BRIEF_WORK`] times its work.
const LEAST_BRIEF_LENGTH: usize = 3;
const MOST_BRIEF_WORK: f64 = 100.0;
/// Under forbidden states, a census that may not fit gives up at this part of the memory.
const TRIAL_SHARE: usize = 32;

/// What stays the same from one state to the next.
pub struct Setup {
    /// The mechanism's moves that an answer may use, in order, with their inverses.
    pub moves: Vec<usize>,
    /// The states that count as solved.
    pub goals: Vec<Vec<Piece>>,
    /// No fewer than the states that the moves reach. It may be infinite.
    pub states: f64,
    /// The most bytes that the table may take.
    pub memory: usize,
}

/// Which paths to find.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// None may have more moves, tips apart.
    pub longest: usize,
    /// Set for every path with at most so many moves more than the shortest.
    pub slack: Option<usize>,
    /// The search ends once it has more than so many.
    pub most: usize,
    /// A generator that no listed path begins or ends with.
    pub free: Option<usize>,
}

impl Wanted {
    /// The first shortest path, unless it is longer than this.
    pub fn one(longest: usize) -> Wanted {
        Wanted { longest, slack: None, most: 0, free: None }
    }
}

/// A way to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Which start it leaves from.
    pub start: usize,
    /// Indices of the mechanism's moves.
    pub moves: Vec<usize>,
}

/// A table of every state would not fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooLarge {
    /// What it may take.
    pub bytes: f64,
}

/// Finds shortest paths, from any number of threads.
pub struct Optimal {
    mechanism: Mechanism,
    tips: Vec<Tip>,
    /// With the tips' twists left out.
    setup: Setup,
    /// Where the tips must end.
    goal: Vec<Piece>,
    engine: Box<dyn Engine>,
}

impl Optimal {
    /// A search whose table holds only the goals so far.
    pub fn new(mechanism: &Mechanism, mut setup: Setup) -> Optimal {
        let tips = tips(mechanism, &setup.moves, &setup.goals);
        let (mut body, goal) = (mechanism.clone(), setup.goals[0].clone());
        for tip in &tips {
            body.orbits[tip.orbit].periods = vec![1];
            setup.moves.retain(|index| !tip.moves.contains(index));
            setup.goals[0][tip.slot].twist = 0;
            setup.states /= (tip.moves.len() + 1) as f64;
        }
        // No move ends in a forbidden state, even if that is the goal.
        let (legal, steps) = (
            |goal: &&Vec<Piece>| is_legal(mechanism, goal),
            Steps::new(&body, setup.moves.clone()),
        );
        let goals = setup.goals.iter().filter(legal).cloned().collect_vec();
        let Setup { states, memory, .. } = setup;
        macro_rules! meeting {
            ($space:expr) => {
                Box::new(Meeting::new($space, &goals, states, memory))
            };
        }
        let fields = Fields::of(&body, &steps).map(|fields| (fields.words(), fields));
        let engine: Box<dyn Engine> = match fields {
            Some((1, fields)) => meeting!(Packed::<1>::new(&body, steps, fields)),
            Some((2, fields)) => meeting!(Packed::<2>::new(&body, steps, fields)),
            Some((3, fields)) => meeting!(Packed::<3>::new(&body, steps, fields)),
            Some((4 | 5, fields)) => meeting!(Packed::<5>::new(&body, steps, fields)),
            _ => meeting!(Plain(body, steps)),
        };
        Optimal { mechanism: mechanism.clone(), tips, setup, goal, engine }
    }

    /// Says how many puzzles are coming, so that the table grows early.
    pub fn expect(&self, puzzles: usize) {
        self.engine.expect(puzzles);
    }

    /// How many states there are to search, tips apart.
    pub fn states(&self) -> f64 {
        self.setup.states
    }

    /// About how many paths of this length lead from a far state to a goal.
    pub fn likely_paths(&self, length: usize) -> f64 {
        self.engine.sequences(length) * self.setup.goals.len() as f64 / self.setup.states
    }

    /// The length that can be searched with about so many lookups of a small state.
    pub fn brief_length(&self, work: f64) -> usize {
        let work = work / (self.engine.bytes_per_state() as f64 / 40.0).max(1.0);
        let within = |work: f64| (1..64).take_while(|&n| self.engine.sequences(n) <= work).count();
        let length = |work: f64| within(work) + within(work / 4.0 / self.setup.goals.len() as f64);
        let least = LEAST_BRIEF_LENGTH.min(length(work * MOST_BRIEF_WORK));
        length(work).max(least)
    }

    /// The wanted paths from any of `starts`, shortest first. There are none if no goal can be
    /// reached within the longest length. That may take for ever to find out.
    pub fn paths(
        &self,
        starts: &[Vec<Piece>],
        wanted: Wanted,
        watch: &Watch,
    ) -> Result<Vec<Path>, Stopped> {
        let mut bodies = starts.to_vec();
        for (body, tip) in itertools::iproduct!(0..bodies.len(), &self.tips) {
            bodies[body][tip.slot].twist = 0;
        }
        let is_legal = bodies.iter().all(|start| is_legal(&self.mechanism, start));
        if !is_legal && bodies[0] == self.goal {
            return Ok(vec![Path { start: 0, moves: Vec::new() }]);
        } else if !self.mechanism.illegal.is_empty() && self.engine.is_trapped(&bodies[0]) {
            return Ok(Vec::new());
        }
        let errand = Errand {
            starts: &bodies,
            is_legal,
            all: wanted.slack.is_some(),
            free: wanted.free,
            watch,
        };
        let paths = std::cell::RefCell::new(Vec::new());
        let mut visit = |start: usize, mut moves: Vec<usize>| {
            let finish =
                |tip: &Tip| tip.finish(&self.mechanism, &starts[start], &moves, &self.goal);
            moves.extend(self.tips.iter().filter_map(finish).collect_vec());
            paths.borrow_mut().push(Path { start, moves });
            paths.borrow().len() > wanted.most
        };
        if let Some(best @ 1..) = self.engine.shortest(&errand, wanted.longest, &mut visit)? {
            for length in
                best + 1..=wanted.longest.min(best.saturating_add(wanted.slack.unwrap_or(0)))
            {
                if paths.borrow().len() <= wanted.most {
                    self.engine.exactly(&errand, length, &mut visit)?;
                }
            }
        }
        Ok(paths.into_inner())
    }

    /// How many states lie at each distance from the goals.
    pub fn census(&self, watch: &Watch) -> Result<Result<Vec<usize>, TooLarge>, Stopped> {
        let bytes_per_state = self.engine.bytes_per_state();
        let too_large = TooLarge { bytes: (self.setup.states + 1.0) * bytes_per_state as f64 };
        let limit = match too_large.bytes <= self.setup.memory as f64 {
            true => usize::MAX,
            false if self.mechanism.illegal.is_empty() => return Ok(Err(too_large)),
            false => self.setup.memory / bytes_per_state / TRIAL_SHARE,
        };
        let with_tip = |counts: Vec<usize>, tip: &Tip| {
            let (untwisted, twisted) = (counts.iter().chain(&[0]), [0].iter().chain(&counts));
            untwisted.zip(twisted).map(|(a, b)| a + b * tip.moves.len()).collect()
        };
        let counts = self.engine.census(limit, watch)?.ok_or(too_large);
        Ok(counts.map(|counts| self.tips.iter().fold(counts, with_tip)))
    }

    /// After a census, the moves to a uniformly random state, tips apart.
    pub fn random_path(&self, rng: &mut dyn RngCore) -> Vec<usize> {
        self.engine.random(rng)
    }
}
