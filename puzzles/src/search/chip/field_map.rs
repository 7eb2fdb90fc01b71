//! Functions of a packed state that treat each field apart. Moves, views and hashes all are.

use super::Packing;

/// Neighbouring fields share a look-up while they fit this many bits.
const CHUNK_BITS: usize = 8;

/// The XOR of a value for each field, found with a few look-ups.
#[derive(Clone, Debug)]
pub struct FieldMap {
    /// From the lowest bits up: a width, and a value for all that it can hold.
    chunks: Vec<(u32, Vec<u128>)>,
}

impl FieldMap {
    /// `part` is given a slot and its field's value.
    pub fn new(packing: &Packing, part: impl Fn(usize, usize) -> u128) -> FieldMap {
        let mut chunks: Vec<(u32, Vec<u128>)> = Vec::new();
        for (slot, field) in packing.fields().iter().enumerate() {
            let shared = chunks.pop_if(|(width, _)| *width as usize + field.width() <= CHUNK_BITS);
            let (width, lower) = shared.unwrap_or((0, vec![0]));
            let parts = (0..1 << field.width()).map(|value| part(slot, value));
            let table = parts.flat_map(|part| lower.iter().map(move |lower| lower ^ part));
            chunks.push((width + field.width() as u32, table.collect()));
        }
        FieldMap { chunks }
    }

    #[inline]
    pub fn of(&self, mut state: u128) -> u128 {
        let mut result = 0;
        for (width, table) in &self.chunks {
            result ^= table[state as usize & (table.len() - 1)];
            state >>= width & 63;
        }
        result
    }
}
