//! Where a rotation or reflection of space takes the slots of a 3x3x3.

use crate::cube::Face::{self, B, D, F, L, R, U};
use crate::model::cube::face::{Vector, anticlockwise};

/// The faces of each corner slot, clockwise from U or D.
pub const CORNERS: [[Face; 3]; 8] =
    [[U, R, F], [U, F, L], [U, L, B], [U, B, R], [D, F, R], [D, L, F], [D, B, L], [D, R, B]];
/// The faces of each edge slot. The last four make the slice between U and D.
#[rustfmt::skip]
pub const EDGES: [[Face; 2]; 12] = [
    [U, R], [U, F], [U, L], [U, B], [D, R], [D, F], [D, L], [D, B], [F, R], [F, L], [B, L], [B, R],
];

/// The face that each face is taken to.
pub type Motion = [Face; 6];

/// A clockwise quarter turn of the whole cube about `face`.
pub fn rotation(face: Face) -> Motion {
    let normal = |face: Face| -> Vector { face.axes()[0] };
    Face::ALL.map(|from| {
        let to = anticlockwise(normal(face.opposite()), normal(from));
        Face::ALL.into_iter().find(|&face| normal(face) == to).expect("faces go to faces")
    })
}

/// For each slot, the slot that it is taken to, and the place there of its first face.
pub fn destinations<const SLOTS: usize, const FACES: usize>(
    slots: &[[Face; FACES]; SLOTS],
    motion: &Motion,
) -> [(u8, u8); SLOTS] {
    slots.map(|faces| {
        let moved = faces.map(|face| motion[face as usize]);
        let is_there = |slot: &[Face; FACES]| moved.iter().all(|face| slot.contains(face));
        let slot = slots.iter().position(is_there).expect("slots go to slots");
        let place = slots[slot].iter().position(|&face| face == moved[0]);
        (slot as u8, place.expect("the slot has that face") as u8)
    })
}
