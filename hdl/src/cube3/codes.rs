//! How the search's blocks write down turns, lanes and cubes.

use permafrost_puzzles::cube3::{Cubie, FaceTurn};

/// A turn is `4 * face + quarters`. With no quarters it leaves the cube as it is.
pub fn turn_code(turn: FaceTurn) -> usize {
    4 * turn.face() as usize + turn.quarters()
}

/// The turn that has this code.
pub fn turn_of(code: usize) -> Option<FaceTurn> {
    FaceTurn::ALL.into_iter().find(|&turn| turn_code(turn) == code)
}

/// In place of a turn: each slot takes the next one's field, and a new field enters at the end.
pub const SHIFT: usize = 31;

/// The low three bits of a lane's number are its view of the cube, and the fourth is its half.
pub fn lane_code(lane: usize) -> usize {
    lane / 6 * 8 + lane % 6
}

/// Corner slots come first, then edge slots.
pub const CORNERS: usize = 8;
/// The slots of real pieces.
pub const PIECES: usize = 20;
/// One more slot holds a make-believe edge that each quarter turn flips: the cube's parity.
pub const SLOTS: usize = PIECES + 1;

/// Five bits for each slot: a piece's number among its kind, and above that its twist or flip.
pub fn fields(cube: &Cubie) -> [u8; SLOTS] {
    std::array::from_fn(|slot| match slot {
        0..CORNERS => cube.twists[slot] << 3 | cube.corners[slot],
        PIECES => u8::from(cube.is_odd()) << 4,
        _ => cube.flips[slot - CORNERS] << 4 | cube.edges[slot - CORNERS],
    })
}

/// The same bits the other way round: a word for each bit of a field, with a bit for each slot.
///
/// So plane 3 says which corners have twist 1 and which edges belong in the slice, and plane 4
/// which corners have twist 2 and which edges are flipped.
pub fn planes(cube: &Cubie) -> [u32; 5] {
    let fields = fields(cube);
    let plane =
        |bit: u8| fields.iter().rfold(0, |plane, field| plane << 1 | u32::from(field >> bit & 1));
    [0, 1, 2, 3, 4].map(plane)
}

/// For each slot, the number from 0 to 19 of the piece in it.
pub fn pieces(cube: &Cubie) -> [usize; PIECES] {
    std::array::from_fn(|slot| match slot.checked_sub(CORNERS) {
        None => cube.corners[slot].into(),
        Some(edge) => CORNERS + usize::from(cube.edges[edge]),
    })
}
