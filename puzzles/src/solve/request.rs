//! What is asked of each state.

use std::time::Duration;

use crate::model::error::malformed;
use crate::model::{Error, Metric, Puzzle};

/// The most slack. Each move of it multiplies the solutions by about the number of moves.
pub const MOST_SLACK: usize = 10;
/// The most solutions in a list.
pub const MOST_SOLUTIONS: usize = 1_000_000;

/// What counts as an answer, and what may be spent on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// How moves are counted.
    pub metric: Metric,
    /// Whether a U turn before and after is free.
    pub auf: bool,
    /// Set for every solution with at most so many moves more than the shortest.
    pub slack: Option<usize>,
    /// How many distinct answers to give at most, best first. Above 1, it also cuts a list short.
    pub solutions: usize,
    /// The most moves that an answer may have.
    pub max_length: Option<usize>,
    /// Whether only a proved shortest answer will do.
    pub optimal: bool,
    /// How long to look for a better answer than the usual one, unless that is proved shortest.
    pub search_time: Option<Duration>,
    /// The most time for each state, with any set-up that it needs.
    pub time_limit: Option<Duration>,
    /// The most bytes that all the tables may take.
    pub memory: usize,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            metric: Metric::HalfTurns,
            auf: false,
            slack: None,
            solutions: 1,
            max_length: None,
            optimal: false,
            search_time: None,
            time_limit: None,
            memory: 1 << 30,
        }
    }
}

impl Request {
    /// The most moves that an answer may have.
    pub(super) fn longest(&self) -> usize {
        self.max_length.unwrap_or(usize::MAX)
    }

    /// Whether only the optimal search can meet it.
    pub(super) fn needs_proof(&self) -> bool {
        self.optimal || self.slack.is_some()
    }

    /// Refuses what makes no sense for the puzzle, and gives the generator whose turns are free.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Option<usize>, Error> {
        if self.metric == Metric::Axial {
            return Err(malformed("the axial metric is for a whole 3x3x3, by five or six faces"));
        }
        let generators = &puzzle.alphabet.generators;
        let power = generators.iter().find(|generator| generator.is_power);
        if let Some(power) = power.filter(|_| self.metric == Metric::QuarterTurns) {
            let name = &power.name;
            let what = if puzzle.cube_size().is_some() { "a half turn" } else { "a power of one" };
            return Err(malformed(format_args!(
                "counting quarter turns needs them among the moves, and {name} is only {what}"
            )));
        }
        let up = generators.iter().position(|generator| generator.name == "U");
        match up.filter(|_| puzzle.cube_size().is_some()) {
            None if self.auf => Err(malformed("free U turns need a cube, with U among the moves")),
            up => Ok(up.filter(|_| self.auf)),
        }
    }
}
