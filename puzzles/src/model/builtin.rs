//! The puzzles that need no definition file.

use super::error::Result;
use super::puzzle::Puzzle;
use super::{cubes, twiddle};

impl Puzzle {
    /// A cube such as `4x4x4`, or a Twiddle such as `4x4n3`, perhaps with a state after a colon.
    /// `None` if `name` looks like neither.
    pub fn named(name: &str) -> Option<Result<Puzzle>> {
        cubes::named(name).or_else(|| twiddle::named(name))
    }
}
