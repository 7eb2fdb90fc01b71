//! The 3x3x3's messages. `docs/reference/protocol.md` is their specification.

use permafrost_puzzles::cube2::Face;
use permafrost_puzzles::cube3::reference::{ChipMetric, Ending, Outcome, Request};
use permafrost_puzzles::cube3::{Cubie, FaceTurn, Flaw};

use super::Opcode;

/// The high nibble of its opcodes.
pub const ENGINE: u8 = 6;

/// What Identify gives for an image. It changes only if a message changes its meaning.
pub const fn puzzle_hash(metric: ChipMetric) -> u64 {
    u64::from_le_bytes(match metric {
        ChipMetric::FaceTurns => *b"3x3x3 v1",
        ChipMetric::Axial => *b"3x3x3 a1",
    })
}

/// The terms of a search, then a cube or else nothing, for the one in the register.
pub const SOLVE: Opcode = Opcode::of(ENGINE, 0);
/// New terms, under which the last search goes on. The first release's images lack it.
pub const NEXT: Opcode = Opcode::of(ENGINE, 1);

/// As [`SOLVE`], but a face may be left out. The first release's images cannot do that.
pub fn solve_without(face: Option<Face>) -> Opcode {
    face.map_or(SOLVE, |face| Opcode::of(ENGINE, 8 + face as u8))
}

/// Every request that searches.
pub fn searches() -> Vec<Opcode> {
    [SOLVE, NEXT].into_iter().chain(Face::ALL.map(Some).map(solve_without)).collect()
}

/// The size of the terms, and of a reply before its turns.
pub const TERMS_BYTES: usize = 7;
/// The size of a cube.
pub const CUBE_BYTES: usize = 13;
/// The greatest budget: over four hours.
pub const MAX_BUDGET: u64 = (1 << 39) - 1;
/// In place of a length: no solution was found.
pub const NO_LENGTH: u8 = 255;

const ENDINGS: [Ending; 3] = [Ending::Reached, Ending::Exhausted, Ending::Spent];
const FLAWS: [Flaw; 4] = [Flaw::Pieces, Flaw::Twist, Flaw::Flip, Flaw::Swap];

/// The first byte of the reply to a search that ended so.
pub fn ending_code(ending: Ending) -> u8 {
    ending as u8
}

/// The first byte of the reply for a cube with this flaw.
pub fn flaw_code(flaw: Flaw) -> u8 {
    4 + flaw as u8
}

/// A turn in a solution, which is also its code for the register.
pub fn encode_turn(turn: FaceTurn) -> u8 {
    turn.index() as u8 + 1
}

/// Five bits for each slot from bit 0 up: a piece's number among its kind, then its twist or flip.
pub fn encode_cube(cube: &Cubie) -> u128 {
    let corners = cube.corners.iter().zip(cube.twists).map(|(corner, twist)| twist << 3 | corner);
    let edges = cube.edges.iter().zip(cube.flips).map(|(edge, flip)| flip << 4 | edge);
    corners.chain(edges).rfold(0, |word, field| word << 5 | u128::from(field))
}

/// The cube in a register's bytes, flawed or not.
pub fn decode_cube(bytes: &[u8; CUBE_BYTES]) -> Cubie {
    let word = bytes.iter().rfold(0, |word, &byte| word << 8 | u128::from(byte));
    let field = |slot: usize| (word >> (5 * slot)) as u8 % 32;
    Cubie {
        corners: std::array::from_fn(|slot| field(slot) % 8),
        twists: std::array::from_fn(|slot| field(slot) / 8),
        edges: std::array::from_fn(|slot| field(8 + slot) % 16),
        flips: std::array::from_fn(|slot| field(8 + slot) / 16),
    }
}

/// The payload of a search.
pub fn encode_request(request: Request, cube: Option<&Cubie>) -> Vec<u8> {
    let mut payload = vec![request.wanted, request.longest];
    payload.extend(&request.budget.min(MAX_BUDGET).to_le_bytes()[..TERMS_BYTES - 2]);
    if let Some(cube) = cube {
        payload.extend(&encode_cube(cube).to_le_bytes()[..CUBE_BYTES]);
    }
    payload
}

/// What the chip made of `request`, unless the reply is malformed.
pub fn decode_reply(request: Request, payload: &[u8]) -> Option<Result<Outcome, Flaw>> {
    let (&[code, length, ref left @ ..], turns) = payload.split_first_chunk::<TERMS_BYTES>()?;
    if let Some(flaw) = FLAWS.into_iter().find(|&flaw| flaw_code(flaw) == code) {
        return Some(Err(flaw));
    }
    let ending = ENDINGS.into_iter().find(|&ending| ending_code(ending) == code)?;
    let left = left.iter().rfold(0, |left, &byte| left << 8 | u64::from(byte));
    let nodes = request.budget.min(MAX_BUDGET).wrapping_sub(left) % (1 << 40);
    let turn = |&code: &u8| FaceTurn::ALL.into_iter().find(|&turn| encode_turn(turn) == code);
    let solution = match length {
        NO_LENGTH if turns.is_empty() => None,
        _ if turns.len() == usize::from(length) => {
            Some(turns.iter().map(turn).collect::<Option<_>>()?)
        }
        _ => return None,
    };
    Some(Ok(Outcome { ending, solution, nodes }))
}
