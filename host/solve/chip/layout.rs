//! How a chip's register holds a puzzle.

use permafrost_puzzles::search::chip::{Packing, Word};

use crate::compiler::CompiledPuzzle;
use crate::{Error, State};

pub trait Layout {
    /// The register's fields, and its moves in the order of their codes.
    fn packing(&self) -> &Packing;

    /// The value of `state_i` that shows a state.
    fn word(&self, state: &State) -> Result<Word, Error>;

    /// The state that a value of `state_o` shows, unless the puzzle has none such.
    fn state(&self, word: Word) -> Option<State>;
}

impl Layout for CompiledPuzzle {
    fn packing(&self) -> &Packing {
        &self.packing
    }

    fn word(&self, state: &State) -> Result<Word, Error> {
        self.word(state)
    }

    fn state(&self, word: Word) -> Option<State> {
        self.state(word)
    }
}
