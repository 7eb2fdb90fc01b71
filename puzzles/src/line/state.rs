//! The numbers, in the order in which they stand.

use std::fmt;

use itertools::Itertools;

/// The longest line. The solver keeps a byte for each arrangement, and 10! is 3,628,800.
pub const MAX_LENGTH: usize = 10;
pub(super) const MIN_LENGTH: usize = 2;

/// An arrangement of the numbers from 1 up, at most [`MAX_LENGTH`] of them.
///
/// It displays as `1 3 2 6 5 4`, and parses from that and from `1,3,2,6,5,4` or `132654`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Line {
    /// Zeros follow the numbers.
    numbers: [u8; MAX_LENGTH],
    length: u8,
}

/// Why some numbers, or a text, are not a [`Line`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The text holds something other than numbers.
    #[error("column {column}: unexpected {found:?}; write a line as numbers, like `1 3 2 6 5 4`")]
    Unexpected {
        /// In characters from 1.
        column: usize,
        /// What stands there.
        found: char,
    },
    /// There are this many numbers, which is too few or too many.
    #[error("a line has {MIN_LENGTH} to {MAX_LENGTH} numbers, like `1 3 2 6 5 4`; this has {0}")]
    Length(usize),
    /// A number is 0, or larger than the length.
    #[error("a line of {length} holds the numbers 1 to {length}, so {number} does not belong")]
    OutOfRange {
        /// The number, as written.
        number: String,
        /// How many numbers there are.
        length: usize,
    },
    /// A number stands in place of another.
    #[error("{repeated} appears more than once, and {missing} is missing")]
    Repeated {
        /// The number that is there too often.
        repeated: u8,
        /// The number that is not there.
        missing: u8,
    },
}

impl Line {
    /// The line with these numbers, which must be those from 1 up in any order.
    pub fn new(numbers: &[u8]) -> Result<Line, LineError> {
        let length = numbers.len();
        if !(MIN_LENGTH..=MAX_LENGTH).contains(&length) {
            return Err(LineError::Length(length));
        }
        let expected = 1..=length as u8;
        if let Some(number) = numbers.iter().find(|number| !expected.contains(number)) {
            let number = number.to_string();
            return Err(LineError::OutOfRange { number, length });
        }
        if let Some(missing) = expected.into_iter().find(|n| !numbers.contains(n))
            && let Some(&repeated) = numbers.iter().duplicates().next()
        {
            return Err(LineError::Repeated { repeated, missing });
        }
        Ok(Line::unchecked(numbers))
    }

    pub(super) fn unchecked(numbers: &[u8]) -> Line {
        let mut line = Line::sorted(numbers.len());
        line.numbers[..numbers.len()].copy_from_slice(numbers);
        line
    }

    pub(super) fn sorted(length: usize) -> Line {
        Line {
            numbers: std::array::from_fn(|k| if k < length { k as u8 + 1 } else { 0 }),
            length: length as u8,
        }
    }

    /// The numbers from left to right.
    pub fn numbers(&self) -> &[u8] {
        &self.numbers[..usize::from(self.length)]
    }

    /// Whether the numbers ascend.
    pub fn is_solved(&self) -> bool {
        self.numbers().is_sorted()
    }

    /// Whether it takes an odd number of swaps to sort the line.
    pub(super) fn is_odd(&self) -> bool {
        let pairs = self.numbers().iter().tuple_combinations();
        pairs.filter(|(left, right)| left > right).count() % 2 == 1
    }

    #[inline]
    pub(super) fn reversed(mut self, window: std::ops::Range<usize>) -> Line {
        self.numbers[window].reverse();
        self
    }

    /// Its place among all arrangements of its length, in dictionary order.
    #[inline]
    pub(super) fn rank(&self) -> usize {
        // Nibble n counts the numbers below n that have not been met yet.
        let mut smaller: u64 = 0x98_7654_3210 << 4;
        let (mut rank, mut radix) = (0, usize::from(self.length));
        for &number in self.numbers() {
            rank = rank * radix + (smaller >> (4 * number) & 0xf) as usize;
            smaller = smaller.wrapping_sub(0x11_1111_1110 << (4 * number));
            radix -= 1;
        }
        rank
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.numbers().iter().format(" ").fmt(f)
    }
}
