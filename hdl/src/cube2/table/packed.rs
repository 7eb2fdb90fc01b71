//! A cube as the table search holds it.

use permafrost_puzzles::cube2::Cube;

use crate::prelude::*;

/// The seven movable corners, URF lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Packed {
    pub pieces: Bits<21>,
    pub twists: Bits<14>,
}

impl From<Cube> for Packed {
    fn from(cube: Cube) -> Packed {
        let corners = cube.corners().iter().rev();
        corners.fold(Packed::default(), |packed, corner| Packed {
            pieces: packed.pieces << 3 | u64::from(corner.piece),
            twists: packed.twists << 2 | u64::from(corner.twist),
        })
    }
}
