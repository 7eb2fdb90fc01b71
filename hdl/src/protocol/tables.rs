//! Sending an engine its tables. `docs/reference/protocol.md` is the specification.

use super::Opcode;

/// The operation that every engine with tables keeps for them.
pub const OPERATION: u8 = 15;
/// The size of the row number that begins a request, and that makes a reply.
pub const NUMBER_BYTES: usize = 2;
/// The size of a row of the image.
pub const ROW_BYTES: usize = 8;

/// The payload that asks where the tables came from. The reply is a byte of the flags below. An image
/// of release 0.1 takes it for ragged rows, and gives no such byte.
pub const ASK_SOURCE: [u8; 1] = [0];
/// The tables are there, and checked.
pub const PRESENT: u8 = 1;
/// They came from the flash.
pub const FROM_FLASH: u8 = 2;
/// The image is made to load them from the flash.
pub const READS_FLASH: u8 = 4;
/// They are in block RAM, as a part of the bitstream.
pub const BUILT_IN: u8 = 8;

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
