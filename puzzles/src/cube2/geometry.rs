//! The 2x2x2's stickers and corners by number, as the model's geometry has them.

use std::{array, sync::LazyLock};

pub use crate::model::cube::face::Face;
use crate::model::cube::geometry::Geometry;

/// Stickers on a cube, numbered face by face in URFDLB order and row by row within a face.
pub const STICKERS: usize = 24;
/// Corner positions, in the order URF, UFL, ULB, UBR, DRB, DFR, DLF, DBL.
pub const CORNERS: usize = 8;

pub(super) static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| Geometry::new(2));

/// For each sticker, the place it comes from when `face` turns clockwise `quarters` times.
pub fn sticker_sources(face: Face, quarters: usize) -> &'static [usize; STICKERS] {
    static TABLE: LazyLock<[[[usize; STICKERS]; 4]; 6]> =
        LazyLock::new(|| Face::ALL.map(|face| [0, 1, 2, 3].map(|n| trace_back(face, n))));
    &TABLE[face as usize][quarters % 4]
}

fn trace_back(face: Face, quarters: i32) -> [usize; STICKERS] {
    let stickers = &GEOMETRY.stickers;
    let mut sources = [0; STICKERS];
    for (to, from) in stickers.iter().zip(GEOMETRY.turn(face, 0).power(quarters).apply(stickers)) {
        sources[to.index] = from.index;
    }
    sources
}

/// The stickers of each corner position, clockwise from the one on U or D.
pub fn corner_stickers() -> &'static [[usize; 3]; CORNERS] {
    static TABLE: LazyLock<[[usize; 3]; CORNERS]> = LazyLock::new(|| {
        ["URF", "UFL", "ULB", "UBR", "DRB", "DFR", "DLF", "DBL"].map(|name| {
            let slot = GEOMETRY.slot_named(name).expect("it is a corner");
            array::from_fn(|k| GEOMETRY.of(slot)[k].index)
        })
    });
    &TABLE
}

/// The faces that meet at a corner position, clockwise from U or D. They spell its name.
pub fn corner_faces(corner: usize) -> [Face; 3] {
    corner_stickers()[corner].map(|sticker| Face::ALL[sticker / 4])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corners_are_numbered_as_in_kociembas_solver() {
        let published = [
            [3, 4, 9],
            [2, 8, 17],
            [0, 16, 21],
            [1, 20, 5],
            [15, 7, 22],
            [13, 11, 6],
            [12, 19, 10],
            [14, 23, 18],
        ];
        assert_eq!(corner_stickers(), &published);
    }
}
