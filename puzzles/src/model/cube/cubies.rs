//! Reads a 3x3x3's pieces from its stickers, and paints stickers from pieces.

use std::sync::LazyLock;

use itertools::{Itertools, izip};

use super::face::Face;
use super::geometry::Geometry;
use crate::cube3::{Cubie, Flaw};
use crate::model::algebra::Colour;
use crate::model::error::{Result, malformed, unsolvable};

/// The solved cube, and each slot's points in the order of its name.
struct Slots {
    solved: Vec<Colour>,
    corners: [Vec<usize>; 8],
    edges: [Vec<usize>; 12],
}

static SLOTS: LazyLock<Slots> = LazyLock::new(|| {
    let cube = Geometry::new(3);
    let points =
        |name| cube.layout.points_of(cube.slot_named(name).expect("it is a slot")).collect();
    Slots {
        solved: cube.painted(Face::ALL),
        corners: Cubie::CORNER_NAMES.map(points),
        edges: Cubie::EDGE_NAMES.map(points),
    }
});

/// The pieces of a cube whose centres are at home, unless no turns can solve it.
pub(crate) fn read(colours: &[Colour]) -> Result<Cubie> {
    let pieces = read_slots(&SLOTS.corners, colours).zip(read_slots(&SLOTS.edges, colours));
    let ((corners, twists), (edges, flips)) =
        pieces.ok_or_else(|| malformed("some of the pieces are unknown"))?;
    let cube = Cubie { corners, twists, edges, flips };
    let remedy = |flaw| match flaw {
        Flaw::Pieces => "check the stickers",
        Flaw::Twist if twists.iter().sum::<u8>() % 3 == 1 => "twist any one anticlockwise",
        Flaw::Twist => "twist any one clockwise",
        Flaw::Flip => "flip any one",
        Flaw::Swap => "swap any two edges",
    };
    let faults = cube.flaws().map(|flaw| format!("{flaw} ({})", remedy(flaw))).collect_vec();
    if faults.is_empty() { Ok(cube) } else { Err(unsolvable(faults.join(", and "))) }
}

/// The stickers of a cube that has these pieces.
pub(crate) fn paint(cube: &Cubie) -> Vec<Colour> {
    let mut colours = SLOTS.solved.clone();
    let mut paint = |slots: &[Vec<usize>], pieces: &[u8], orientations: &[u8]| {
        for (points, &piece, &orientation) in izip!(slots, pieces, orientations) {
            let places = points.iter().cycle().skip(orientation.into());
            for (&place, &home) in places.zip(&slots[usize::from(piece)]) {
                colours[place] = SLOTS.solved[home];
            }
        }
    };
    paint(&SLOTS.corners, &cube.corners, &cube.twists);
    paint(&SLOTS.edges, &cube.edges, &cube.flips);
    colours
}

/// The piece in each slot, and its orientation.
fn read_slots<const N: usize>(
    slots: &[Vec<usize>; N],
    colours: &[Colour],
) -> Option<([u8; N], [u8; N])> {
    let (mut pieces, mut orientations) = ([None; N], [0; N]);
    for (piece, home) in (0..).zip(slots) {
        let first = SLOTS.solved[home[0]];
        let place_in = |points: &Vec<usize>| points.iter().position(|&p| colours[p] == first);
        let (slot, place) = (0..N).find_map(|slot| Some((slot, place_in(&slots[slot])?)))?;
        (pieces[slot], orientations[slot]) = (Some(piece), place as u8);
    }
    pieces
        .iter()
        .all(Option::is_some)
        .then(|| (pieces.map(Option::unwrap_or_default), orientations))
}
