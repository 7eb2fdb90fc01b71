//! What may be asked of the search, and what it answers.

use std::time::Duration;

use super::{cubie::Flaw, solution::Solution};
use crate::cube2::Face;
use crate::watch::Stopped;

/// What to search for. By default, one solution of about the length that every cube allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// A face that may not turn.
    pub unused: Option<Face>,
    /// Whether a U turn before and after is free.
    pub auf: bool,
    /// The most moves that a solution may have. The first that is so short ends a plain search.
    pub max_length: Option<usize>,
    /// Whether to go on until the best solution is proved shortest.
    pub optimal: bool,
    /// Set to search for this long, or until a proof, and not to stop at a solution that will do.
    pub search_time: Option<Duration>,
    /// The most solutions to give.
    pub solutions: usize,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            unused: None,
            auf: false,
            max_length: None,
            optimal: false,
            search_time: None,
            solutions: 1,
        }
    }
}

/// The best solutions that were found for a cube.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestSolutions {
    /// The shortest solution that was found.
    pub best: Solution,
    /// The others that were asked for, shortest first.
    pub others: Vec<Solution>,
    /// Whether it is proved that none is shorter than the best.
    pub optimal: bool,
}

/// Why a search did not meet its request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No turns solve the cube.
    Flawed(Flaw),
    /// It is proved that no solution is as short as was asked.
    NoneSoShort,
    /// The watch stopped it, or the search time ran out too soon. This is the best so far.
    Stopped(Stopped, BestSolutions),
}
