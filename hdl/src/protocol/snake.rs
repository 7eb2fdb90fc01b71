//! The snake's messages. `docs/reference/protocol.md` is their specification.

use std::ops::RangeInclusive;

use permafrost_puzzles::snake::{CONSTANTS, Snake};

use super::{EngineKind, Opcode};

/// Asks for a [`Page`] of solutions. One that comes back short is the last.
pub const SOLVE: Opcode = Opcode::new(EngineKind::Snake, 0);

/// The size of a request's payload.
pub const REQUEST_BYTES: usize = 4;
/// The size of a solution on the wire.
pub const SOLUTION_BYTES: usize = 5;

/// The targets that a request can name. No other has a solution.
pub const TARGETS: RangeInclusive<i64> = -CONSTANTS..=u8::MAX as i64 - CONSTANTS;

/// A run of the solutions for one target, in the order in which the engine finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page {
    /// What the snake must come to.
    pub target: i64,
    /// How many solutions to pass over.
    pub skip: u16,
    /// How many to send at most.
    pub limit: u8,
}

impl Page {
    /// The request's payload. `None` if the target is not among the [`TARGETS`].
    pub fn encode(self) -> Option<[u8; REQUEST_BYTES]> {
        let total = self.target.checked_add(CONSTANTS)?.try_into().ok()?;
        let [low, high] = self.skip.to_le_bytes();
        Some([total, low, high, self.limit])
    }
}

/// The solutions in a reply, unless it holds anything else.
pub fn decode_page(payload: &[u8]) -> Option<Vec<Snake>> {
    let decode = |bytes| match nibbles(bytes).split_last()? {
        (0, digits) => Snake::new(digits.try_into().ok()?),
        _ => None,
    };
    payload.chunks(SOLUTION_BYTES).map(decode).collect()
}

/// The halves of each byte, the high one first.
fn nibbles(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]).collect()
}
