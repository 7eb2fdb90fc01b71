//! The 1D Rubik's messages. `docs/reference/protocol.md` is their specification.

use permafrost_puzzles::line::{DIAMETER, LENGTH, Line};

use super::{EngineKind, Opcode};

/// Lines in, a word for each; answers out, a word for each.
pub const SOLVE: Opcode = Opcode::new(EngineKind::Line, 0);
/// Nothing in; the answer for the line in the register out.
pub const SOLVE_REGISTER: Opcode = Opcode::new(EngineKind::Line, 1);
/// Any number of `cmd_i` codes in; the [`Readback`] out.
pub const MOVE: Opcode = Opcode::new(EngineKind::Line, 2);
/// A line in; the [`Readback`] out.
pub const LOAD: Opcode = Opcode::new(EngineKind::Line, 3);
/// Nothing in; the solved [`Readback`] out.
pub const RESET: Opcode = Opcode::new(EngineKind::Line, 4);

/// A line, the register and an answer are each one little-endian word of this many bytes.
pub const WORD_BYTES: usize = 3;
/// A word on the wire.
pub type Word = [u8; WORD_BYTES];

/// A line fills the top of its word, so that the chip can shift the bytes in.
const LINE_SHIFT: u32 = 6;
const DONE: u32 = 1;
const SOLVABLE: u32 = 1 << 23;

/// The command that makes no move.
pub const HOLD: u8 = 3;
/// Bits of `state_i` and `state_o` for each number.
pub(crate) const NUMBER_BITS: usize = 3;

/// The value of `state_i` and `state_o` for these numbers: the leftmost is in the lowest bits.
pub fn state_word(numbers: &[u8]) -> u32 {
    let append = |word, &number| word << NUMBER_BITS | u32::from(number);
    numbers.iter().rfold(0, append)
}

/// The numbers that a value of `state_o` holds.
pub fn state_numbers(word: u32) -> [u8; LENGTH] {
    std::array::from_fn(|k| (word >> (NUMBER_BITS * k)) as u8 % (1 << NUMBER_BITS))
}

/// The word for a line, unless it has another length than the gateware's.
pub fn encode_line(line: Line) -> Option<Word> {
    let numbers: [u8; LENGTH] = line.numbers().try_into().ok()?;
    let [low, middle, high, _] = (state_word(&numbers) << LINE_SHIFT).to_le_bytes();
    Some([low, middle, high])
}

/// What the register machine reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Readback {
    /// Its `state_o`.
    pub line: Line,
    /// Its `done_o`.
    pub done: bool,
}

impl Readback {
    /// `None` if the numbers are no permutation.
    pub fn decode(word: Word) -> Option<Readback> {
        let line = Line::new(&state_numbers(value(word) >> LINE_SHIFT)).ok()?;
        let done = value(word) & DONE != 0;
        Some(Readback { line, done })
    }
}

/// The moves, or `None` if the chip says that there is no solution.
pub fn decode_answer(word: Word) -> Option<Vec<u8>> {
    let commands = (0..DIAMETER).rev().map(|slot| (value(word) >> (2 * slot) & 3) as u8);
    let moves = commands.filter(|&command| command != HOLD);
    (value(word) & SOLVABLE != 0).then(|| moves.collect())
}

fn value([low, middle, high]: Word) -> u32 {
    u32::from_le_bytes([low, middle, high, 0])
}
