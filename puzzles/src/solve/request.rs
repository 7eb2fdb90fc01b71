//! What is asked of each state.

use std::time::Duration;

use crate::model::error::malformed;
use crate::model::{Error, Puzzle};

/// The most slack. Each move of it multiplies the solutions by about the number of moves.
pub const MOST_SLACK: usize = 10;

/// What counts as an answer, and what may be spent on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// Whether a move that turns twice counts twice.
    pub quarter_turns: bool,
    /// Whether a U turn before and after is free.
    pub auf: bool,
    /// Set for every solution with at most so many moves more than the shortest.
    pub slack: Option<usize>,
    /// The most moves that an answer may have.
    pub max_length: Option<usize>,
    /// Whether only a proved shortest answer will do.
    pub optimal: bool,
    /// How long to search for each state.
    pub time_limit: Option<Duration>,
    /// The most bytes that a table may take.
    pub memory: usize,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            quarter_turns: false,
            auf: false,
            slack: None,
            max_length: None,
            optimal: false,
            time_limit: None,
            memory: 1 << 30,
        }
    }
}

impl Request {
    /// Refuses what makes no sense for the puzzle, and gives the generator whose turns are free.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Option<usize>, Error> {
        let generators = &puzzle.alphabet.generators;
        let half_turn = generators.iter().find(|g| puzzle.cube_size().is_some() && g.order == 2);
        if let Some(half_turn) = half_turn.filter(|_| self.quarter_turns) {
            let name = &half_turn.name;
            return Err(malformed(format_args!(
                "counting quarter turns needs them among the moves, and {name} is only a half turn"
            )));
        }
        let up = generators.iter().position(|generator| generator.name == "U");
        match up.filter(|_| puzzle.cube_size().is_some()) {
            None if self.auf => Err(malformed("free U turns need a cube, with U among the moves")),
            up => Ok(up.filter(|_| self.auf)),
        }
    }
}
