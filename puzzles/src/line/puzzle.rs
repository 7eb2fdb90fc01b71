//! The rules for one length and one window.

use std::ops::Range;

use super::state::MIN_LENGTH;
use super::{LENGTH, Line, LineError, MAX_LENGTH, WINDOW};

/// A length of line and a width of window. Move `k` reverses the window that starts at `k`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    length: usize,
    window: usize,
}

/// Why a length and a window make no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    /// The length is out of range.
    #[error(transparent)]
    Length(LineError),
    /// The window is empty or wider than the line.
    #[error("a line of {length} takes a window of 1 to {length}, not {window}")]
    Window {
        /// The length of the line.
        length: usize,
        /// The window that was asked for.
        window: usize,
    },
}

/// Why no moves sort a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// Every move is an even permutation, and the line is an odd one.
    #[error(
        "no solution: this is an odd permutation, and every move is an even one; \
         swap any two numbers to make it even"
    )]
    Odd,
    /// An odd window moves each number by an even distance, and this one is an odd way from home.
    #[error(
        "no solution: {0} is an odd number of places from home, \
         and an odd window moves numbers by even steps only"
    )]
    OddDistance(u8),
    /// The moves reach only this many arrangements, and the line is none of them.
    #[error("no solution: this is not among the {0} arrangements that the moves can reach")]
    Unreachable(usize),
}

impl Puzzle {
    /// Six numbers and a window of four.
    pub const CLASSIC: Puzzle = Puzzle { length: LENGTH, window: WINDOW };

    /// The puzzle whose moves reverse `window` of `length` numbers.
    pub fn new(length: usize, window: usize) -> Result<Puzzle, ShapeError> {
        if !(MIN_LENGTH..=MAX_LENGTH).contains(&length) {
            return Err(ShapeError::Length(LineError::Length(length)));
        }
        if !(1..=length).contains(&window) {
            return Err(ShapeError::Window { length, window });
        }
        Ok(Puzzle { length, window })
    }

    /// How many numbers stand in the line.
    pub fn length(self) -> usize {
        self.length
    }

    /// How many numbers a move reverses.
    pub fn window(self) -> usize {
        self.window
    }

    /// How many ways the numbers can stand, whether the moves reach them or not.
    pub fn arrangements(self) -> usize {
        (1..=self.length).product()
    }

    /// The numbers in order.
    pub fn goal(self) -> Line {
        Line::sorted(self.length)
    }

    /// All moves.
    pub fn moves(self) -> Range<u8> {
        0..(self.length - self.window + 1) as u8
    }

    /// The positions that a move reverses.
    pub fn span(self, start: u8) -> Range<usize> {
        usize::from(start)..usize::from(start) + self.window
    }

    /// The line after some moves.
    ///
    /// # Panics
    /// If the line or a move belongs to another puzzle.
    #[inline]
    pub fn apply(self, line: Line, moves: &[u8]) -> Line {
        assert_eq!(line.numbers().len(), self.length, "another puzzle's line");
        moves.iter().fold(line, |line, start| {
            assert!(self.moves().contains(start), "another puzzle's move");
            line.reversed(self.span(*start))
        })
    }

    /// What rules the line out without any search, if anything does.
    pub fn why_unsolvable(self, line: Line) -> Option<Unsolvable> {
        let swaps_in_a_move = self.window / 2;
        if swaps_in_a_move.is_multiple_of(2) && line.is_odd() {
            return Some(Unsolvable::Odd);
        }
        let mut placed = line.numbers().iter().zip(1..);
        let astray = placed.find(|&(number, place)| number.abs_diff(place) % 2 == 1);
        let (&number, _) = astray.filter(|_| self.window % 2 == 1)?;
        Some(Unsolvable::OddDistance(number))
    }
}
