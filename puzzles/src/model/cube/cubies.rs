//! A 3x3x3 as corners and edges, and the three laws that they obey.

use std::sync::LazyLock;

use super::face::Face;
use super::geometry::Geometry;
use crate::model::algebra::{Colour, Perm};
use crate::model::error::{Result, malformed, unsolvable};

pub(crate) const CORNERS: [&str; 8] = ["URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB"];
pub(crate) const EDGES: [&str; 12] =
    ["UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR"];

/// The piece in each slot and its twist, in Kociemba's numbering. A twist is the place, in the
/// slot's name, of the piece's first sticker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cubies {
    /// URF, UFL, ULB, UBR, DFR, DLF, DBL and DRB.
    pub corners: [(u8, u8); 8],
    /// UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL and BR.
    pub edges: [(u8, u8); 12],
}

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
        corners: CORNERS.map(points),
        edges: EDGES.map(points),
    }
});

impl Cubies {
    /// The pieces of a cube whose centres are at home, unless no turns can solve it.
    pub(crate) fn read(colours: &[Colour]) -> Result<Cubies> {
        let cubies = read(&SLOTS.corners, colours).zip(read(&SLOTS.edges, colours));
        let (corners, edges) = cubies.ok_or_else(|| malformed("some of the pieces are unknown"))?;
        let total = |pieces: &[(u8, u8)]| pieces.iter().map(|&(_, twist)| twist).sum::<u8>();
        let is_odd =
            |pieces: &[(u8, u8)]| Perm::from_sources(pieces.iter().map(|p| p.0.into())).is_odd();
        let faults = [
            (total(&corners) % 3 == 1, "a corner is twisted (twist any one anticlockwise)"),
            (total(&corners) % 3 == 2, "a corner is twisted (twist any one clockwise)"),
            (total(&edges) % 2 == 1, "an edge is flipped (flip any one)"),
            (is_odd(&corners) != is_odd(&edges), "two pieces are swapped (swap any two edges)"),
        ];
        let faults: Vec<_> = faults.iter().filter(|fault| fault.0).map(|fault| fault.1).collect();
        match faults.is_empty() {
            true => Ok(Cubies { corners, edges }),
            false => Err(unsolvable(faults.join(", and "))),
        }
    }

    pub(crate) fn colours(&self) -> Vec<Colour> {
        let mut colours = SLOTS.solved.clone();
        for (slots, pieces) in
            [(&SLOTS.corners[..], &self.corners[..]), (&SLOTS.edges, &self.edges)]
        {
            for (points, &(piece, twist)) in slots.iter().zip(pieces) {
                let places = points.iter().cycle().skip(twist.into());
                for (&place, &home) in places.zip(&slots[usize::from(piece)]) {
                    colours[place] = SLOTS.solved[home];
                }
            }
        }
        colours
    }
}

fn read<const N: usize>(slots: &[Vec<usize>; N], colours: &[Colour]) -> Option<[(u8, u8); N]> {
    let mut pieces = [None; N];
    for (piece, home) in (0..).zip(slots) {
        let first = SLOTS.solved[home[0]];
        let twist_in = |points: &Vec<usize>| points.iter().position(|&p| colours[p] == first);
        let (slot, twist) = (0..N).find_map(|slot| Some((slot, twist_in(&slots[slot])?)))?;
        pieces[slot] = Some((piece, twist as u8));
    }
    pieces.iter().all(Option::is_some).then(|| pieces.map(Option::unwrap_or_default))
}
