//! Which stickers make each piece, and the ways to hold a cube.

use std::array;
use std::sync::LazyLock;

use super::{Costs, FACES};
use crate::model::cube::geometry::{Geometry, Piece};

pub const HOLDS: usize = 24;
/// Corners are numbered by their U or D stickers.
pub const URF: usize = 3;
pub const DBL: usize = 6;

pub struct Pieces {
    pub size: usize,
    /// The corners, and on a 3x3x3 the edges.
    pub orbits: Vec<Orbit>,
}

/// The corners or the edges. A *choice* for a slot is a piece and its twist: piece * sides + twist.
pub struct Orbit {
    /// Each piece's stickers, clockwise from its U or D sticker, or else from F or B.
    pub stickers: Vec<usize>,
    pub sides: usize,
    /// The stickers of a face.
    area: usize,
}

static PIECES: LazyLock<[Pieces; 2]> = LazyLock::new(|| [2, 3].map(Pieces::new));

impl Pieces {
    fn new(size: usize) -> Pieces {
        let cube = Geometry::new(size);
        let orbit = |(piece, sides)| {
            let stickers = cube.slots_of(piece).flat_map(|slot| cube.of(slot)).map(|it| it.index);
            Orbit { stickers: stickers.collect(), sides, area: size * size }
        };
        let orbits = [(Piece::Corner, 3), (Piece::Edge, 2)].into_iter().map(orbit);
        Pieces { size, orbits: orbits.filter(|orbit| !orbit.stickers.is_empty()).collect() }
    }

    pub fn with_stickers(count: usize) -> Option<&'static Pieces> {
        PIECES.iter().find(|pieces| pieces.stickers() == count)
    }

    pub fn stickers(&self) -> usize {
        FACES * self.size * self.size
    }
}

/// A 3x3x3's centre sticker.
pub fn centre(face: usize) -> usize {
    9 * face + 4
}

pub fn opposite(colour: usize) -> usize {
    (colour + 3) % FACES
}

/// The colour on each face, in one of the ways to hold a cube.
pub fn held(hold: usize) -> [usize; FACES] {
    let near = |face: usize| PIECES[0].orbits[0].shown(hold, face % 3);
    array::from_fn(|face| if face < 3 { near(face) } else { opposite(near(face)) })
}

impl Orbit {
    pub fn pieces(&self) -> usize {
        self.stickers.len() / self.sides
    }

    /// The colour that a choice shows on one side of its slot.
    pub fn shown(&self, choice: usize, side: usize) -> usize {
        let twist = choice % self.sides;
        self.stickers[choice - twist + (side + twist) % self.sides] / self.area
    }

    /// A slot's stickers, each with the colour that this choice gives it.
    pub fn painted(&self, slot: usize, choice: usize) -> impl Iterator<Item = (usize, usize)> {
        let stickers = self.stickers[slot * self.sides..][..self.sides].iter().enumerate();
        stickers.map(move |(side, &sticker)| (sticker, self.shown(choice, side)))
    }

    pub fn paint(&self, slot: usize, choice: usize, colours: &mut [usize]) {
        self.painted(slot, choice).for_each(|(sticker, colour)| colours[sticker] = colour);
    }

    /// What each choice costs in each slot.
    pub fn choice_costs(&self, costs: &Costs) -> Vec<Vec<i32>> {
        let cost = |slot, choice| self.painted(slot, choice).map(|(at, it)| costs[at][it]).sum();
        let row = |slot| (0..self.stickers.len()).map(|choice| cost(slot, choice)).collect();
        (0..self.pieces()).map(row).collect()
    }
}
