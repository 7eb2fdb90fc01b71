//! The messages of an engine that was compiled from a puzzle.
//!
//! Operations are given without their engine, since the 3x3x3's has the same ones for its register.

use permafrost_puzzles::search::chip::{Limits, Outcome, Packing, Word};
use rust_hdl::prelude::*;
use sha2::{Digest, Sha256};

use super::MAX_PAYLOAD;

/// The high nibble of its opcodes.
pub const ENGINE: u8 = 5;

/// The limits and any number of states in; an answer for each out.
pub const SOLVE: u8 = 0;
/// The limits in; the answer for the register's state out.
pub const SOLVE_REGISTER: u8 = 1;
/// Any number of `cmd_i` codes in; the register out.
pub const TURN: u8 = 2;
/// A state in; the register out.
pub const LOAD: u8 = 3;
/// Nothing in; the solved register out.
pub const RESET: u8 = 4;

/// The longest solution wanted in one byte, then the most nodes for each state in four.
pub const LIMIT_BYTES: usize = 5;
/// An answer's lowest bits are its [`Ending`].
pub const ENDING_BITS: usize = 2;
/// Each byte of an answer carries this many of its bits, and above them whether more follow.
const DIGIT_BITS: usize = 7;

/// How a search ended. On the wire it is its place in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, LogicState)]
pub enum Ending {
    /// The rest of the answer is a shortest solution.
    Solved,
    /// No solution is as short as was asked.
    NoneSoShort,
    /// The nodes ran out.
    OutOfNodes,
    /// The search is deeper or wider than the engine has room for.
    OutOfRoom,
}

/// Tells apart any two puzzles whose states, codes or answers differ. Names play no part, and nor
/// do the tables, so a host can check a board without choosing them again.
pub fn puzzle_hash(packing: &Packing) -> u64 {
    let mut hash = Sha256::new();
    let mut list = |numbers: &mut dyn Iterator<Item = usize>| {
        numbers.for_each(|number| hash.update((number as u32).to_le_bytes()));
        hash.update(u32::MAX.to_le_bytes());
    };
    list(&mut [packing.orbits().len(), packing.moves().len()].into_iter());
    for orbit in packing.orbits() {
        list(&mut orbit.periods.iter().copied().chain([orbit.slots.len()]));
    }
    for made in packing.moves() {
        list(&mut made.sources.iter().flat_map(|source| [source.slot, source.twist]));
    }
    list(&mut packing.illegal().iter().flat_map(|illegal| [illegal.slot, illegal.kind.into()]));
    for &goal in packing.goals() {
        list(&mut (0..packing.fields().len()).map(|slot| packing.value(goal, slot)));
    }
    u64::from_le_bytes(std::array::from_fn({
        let digest = hash.finalize();
        move |at| digest[at]
    }))
}

/// The most states in one request.
pub fn states_per_request(packing: &Packing) -> usize {
    (MAX_PAYLOAD - LIMIT_BYTES) / packing.bytes()
}

/// The payload of a [`SOLVE`], or with no states of a [`SOLVE_REGISTER`].
pub fn encode_search(packing: &Packing, limits: Limits, states: &[Word]) -> Vec<u8> {
    let states = states.iter().flat_map(|state| state.bytes(packing.bytes()));
    [limits.longest].into_iter().chain(limits.nodes.to_le_bytes()).chain(states).collect()
}

/// The answers in a reply, unless it is malformed.
pub fn decode_answers(packing: &Packing, payload: &[u8]) -> Option<Vec<Outcome>> {
    let is_last = |byte: &u8| byte >> DIGIT_BITS == 0;
    let answer = |bytes: &[u8]| {
        bytes.last().filter(|byte| is_last(byte) && bytes.len() * DIGIT_BITS <= Word::BITS)?;
        let digits = bytes.iter().map(|&byte| usize::from(byte) % (1 << DIGIT_BITS));
        let number = digits.rfold(Word::default(), |number, digit| number << DIGIT_BITS | digit);
        let (mut path, mut codes) = (number >> ENDING_BITS, Vec::new());
        while path.any() {
            let code = path.field(0, packing.code_bits());
            codes.insert(0, (1..=packing.moves().len()).contains(&code).then_some(code)?);
            path = path >> packing.code_bits();
        }
        use Outcome::{NoneSoShort, OutOfNodes, OutOfRoom, Solved};
        [Solved(codes), NoneSoShort, OutOfNodes, OutOfRoom]
            .into_iter()
            .nth(number.field(0, ENDING_BITS))
    };
    payload.split_inclusive(is_last).map(answer).collect()
}

/// The state and `done_o`, from the reply to a [`TURN`], [`LOAD`] or [`RESET`].
pub fn decode_register(packing: &Packing, payload: &[u8]) -> Option<(Word, bool)> {
    let done = *payload.get(packing.bytes())? == 1;
    Some((Word::from_bytes(&payload[..packing.bytes()]), done))
}
