//! Where a rotation or reflection of space takes the slots of a 3x3x3.

use std::sync::LazyLock;

use super::cubie::Cubie;
use crate::model::cube::face::Face;

/// The faces of each corner slot.
pub static CORNERS: LazyLock<[[Face; 3]; 8]> = LazyLock::new(|| Cubie::CORNER_NAMES.map(faces));
/// The faces of each edge slot.
pub static EDGES: LazyLock<[[Face; 2]; 12]> = LazyLock::new(|| Cubie::EDGE_NAMES.map(faces));

fn faces<const N: usize>(name: &str) -> [Face; N] {
    std::array::from_fn(|k| Face::lettered(name.as_bytes()[k].into()).expect("it names faces"))
}

/// The face that each face is taken to.
pub type Motion = [Face; 6];

/// A clockwise quarter turn of the whole cube about `face`.
pub fn rotation(face: Face) -> Motion {
    Face::ALL.map(|from| face.third(from).unwrap_or(from))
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
