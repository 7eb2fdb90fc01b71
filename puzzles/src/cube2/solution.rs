//! A shortest solution, held without allocation.

use std::{fmt, ops::Deref};

use super::{DIAMETER, Turn, spell_out};

/// A sequence of at most 11 turns: the most that a shortest solution needs. It derefs to a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    turns: [Turn; DIAMETER],
    length: u8,
}

impl Solution {
    /// The solution of a solved cube.
    pub const EMPTY: Solution = Solution { turns: [Turn::ALL[0]; DIAMETER], length: 0 };

    /// This sequence and one more turn, unless it is full.
    pub fn with(mut self, turn: Turn) -> Option<Solution> {
        *self.turns.get_mut(usize::from(self.length))? = turn;
        self.length += 1;
        Some(self)
    }

    /// Adds a turn to a sequence that is not full.
    pub(super) fn push(&mut self, turn: Turn) {
        self.turns[usize::from(self.length)] = turn;
        self.length += 1;
    }
}

impl Deref for Solution {
    type Target = [Turn];

    fn deref(&self) -> &[Turn] {
        &self.turns[..usize::from(self.length)]
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&spell_out(self))
    }
}
