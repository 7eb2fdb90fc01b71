//! Sending an engine its tables. `docs/tables.md` is the specification.

use super::Opcode;

/// The operation that every engine with tables keeps for them.
pub const OPERATION: u8 = 15;
/// The size of the row number that begins a request, and that makes a reply.
pub const NUMBER_BYTES: usize = 2;
/// The size of a row of the image.
pub const ROW_BYTES: usize = 8;

/// The opcode that sends tables to an engine, or with no payload asks whether it has them.
pub const fn opcode(engine: u8) -> Opcode {
    Opcode::of(engine, OPERATION)
}

/// The payload for some whole rows, of which the first is number `row`.
pub fn encode_rows(row: usize, rows: &[u8]) -> Vec<u8> {
    [&(row as u16).to_le_bytes(), rows].concat()
}

/// The row that the chip wants next, from a reply with the status `NoTables`.
pub fn decode_wanted(payload: &[u8]) -> Option<usize> {
    Some(u16::from_le_bytes(payload.try_into().ok()?).into())
}
