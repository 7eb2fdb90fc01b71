//! How the search's blocks encode lanes and cubes. A step is encoded as a
//! [`Step`](permafrost_puzzles::cube3::reference::step::Step).

use permafrost_puzzles::cube3::Cubie;

/// In place of a step: each slot takes the next one's field, and a new field enters at the end.
pub const SHIFT: u8 = 48;

/// The low three bits of a lane's number are its view of the cube, and the fourth is its half.
pub fn lane_code(lane: usize) -> usize {
    lane / 6 * 8 + lane % 6
}

/// Corner slots come first, then edge slots.
pub const CORNERS: usize = 8;
/// The slots of both kinds.
pub const PIECES: usize = 20;

/// Five bits for each slot: a piece's number among its kind, and above that its twist or flip.
pub fn fields(cube: &Cubie) -> [u8; PIECES] {
    std::array::from_fn(|slot| match slot.checked_sub(CORNERS) {
        None => cube.twists[slot] << 3 | cube.corners[slot],
        Some(edge) => cube.flips[edge] << 4 | cube.edges[edge],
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
