//! Decoders from an index to positions in a row.

use crate::prelude::*;
use crate::protocol::lights::MAX_SIDE;

/// A table from an index to the positions for which `is_set(position, index)` holds.
pub fn positions<const SIDE: usize>(is_set: fn(usize, usize) -> bool) -> Lookup<SIDE, 4> {
    lookup((0..MAX_SIDE).map(|index| {
        let set = (0..SIDE).filter(|&position| is_set(position, index));
        set.map(|position| 1u32 << position).sum::<u32>()
    }))
}

pub fn one_hot<const SIDE: usize>() -> Lookup<SIDE, 4> {
    positions(|position, index| position == index)
}

pub fn up_to<const SIDE: usize>() -> Lookup<SIDE, 4> {
    positions(|position, last| position <= last)
}
