//! The puzzle that a command is about, and the defaults that go with how it was named.

use anyhow::Result;
use permafrost::solve::{Options, Search};
use permafrost::{Puzzle, cube};

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// `solve PUZZLE`, `scramble PUZZLE` or `census PUZZLE`.
    Named(&'a str),
    /// `cube solve`, `cube scramble` or `cube census`.
    Cube,
}

impl<'a> Subject<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Subject::Named(name) => name,
            Subject::Cube => "2x2x2",
        }
    }

    pub fn is_cube(self) -> bool {
        matches!(self, Subject::Cube)
    }

    /// Opens the puzzle, and asks `options` what to find for it.
    pub fn search(self, options: impl FnOnce(&Puzzle) -> Result<Options>) -> Result<Search> {
        let puzzle = Puzzle::open(self.name())?;
        Ok(match self {
            Subject::Named(_) => Search::new(&puzzle, options(&puzzle)?)?,
            Subject::Cube => cube::Search::new(options(&puzzle)?)?.into(),
        })
    }
}
