//! Where a cube's pieces and stickers are in space.

use std::array;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use itertools::{Itertools, iproduct};

use super::face::{Face, Vector, anticlockwise, dot};
use crate::model::algebra::{Layout, Perm};

/// The order of the letters in a piece's name.
const NAMING: [Face; 6] = [Face::U, Face::D, Face::F, Face::B, Face::R, Face::L];

#[derive(Clone, Copy)]
pub struct Sticker {
    pub face: Face,
    /// Its place in a text: faces in URFDLB order, each row by row.
    pub index: usize,
    /// The middle of its piece, in half layers from the middle of the cube.
    position: Vector,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    FixedCentre,
    Corner,
    Edge,
    Wing,
    Centre,
}

pub struct Geometry {
    pub size: usize,
    pub layout: Layout,
    /// The sticker at each point. A corner's go round clockwise.
    pub stickers: Vec<Sticker>,
    /// The DBL corner's slot.
    pub anchor_corner: usize,
    /// The points that tell how the cube is held: three centres, or else that corner's.
    pub anchors: Vec<usize>,
    pieces: Vec<Piece>,
    points: HashMap<(Vector, Vector), usize>,
}

impl Piece {
    pub fn noun(self) -> &'static str {
        ["fixed centre", "corner", "edge", "wing", "centre"][self as usize]
    }
}

/// The coordinate of the layer that is `depth` in from a face, measured toward that face.
fn height(size: usize, depth: usize) -> i8 {
    (size as isize - 1 - 2 * depth as isize) as i8
}

fn classify(stickers: &[Sticker]) -> Piece {
    let zeros = stickers[0].position.iter().filter(|&&coordinate| coordinate == 0).count();
    match (stickers.len(), zeros) {
        (3, _) => Piece::Corner,
        (2, 1) => Piece::Edge,
        (2, _) => Piece::Wing,
        (_, 2) => Piece::FixedCentre,
        _ => Piece::Centre,
    }
}

impl Geometry {
    pub fn new(size: usize) -> Geometry {
        let mut pieces = BTreeMap::<Vector, Vec<Sticker>>::new();
        for (face, row, column) in iproduct!(NAMING, 0..size, 0..size) {
            let [out, right, down] = face.axes();
            let [z, x, y] = [0, column, row].map(|depth| height(size, depth));
            let position = array::from_fn(|k| z * out[k] - x * right[k] - y * down[k]);
            let index = (face as usize * size + row) * size + column;
            pieces.entry(position).or_default().push(Sticker { face, index, position });
        }
        let mut pieces = pieces
            .into_values()
            .sorted_by_key(|piece| (classify(piece), piece[0].index))
            .collect_vec();
        for piece in &mut pieces {
            if let [a, b, c] = piece[..]
                && a.face.third(b.face) != Some(c.face)
            {
                piece.swap(1, 2);
            }
        }
        let layout = Layout::new(pieces.iter().map(Vec::len));
        let stickers = pieces.concat();
        let place = |(point, sticker): (usize, &Sticker)| {
            ((sticker.position, sticker.face.normal()), point)
        };
        let points = stickers.iter().enumerate().map(place).collect();
        let pieces = pieces.iter().map(|piece| classify(piece)).collect();
        let mut cube = Geometry {
            size,
            layout,
            stickers,
            pieces,
            points,
            anchor_corner: 0,
            anchors: Vec::new(),
        };
        let slot = |name| cube.slot_named(name).expect("a cube of this size has it");
        let anchors = if size % 2 == 1 { vec!["D", "B", "L"] } else { vec!["DBL"] };
        let anchors = anchors.into_iter().flat_map(|name| cube.layout.points_of(slot(name)));
        (cube.anchor_corner, cube.anchors) = (slot("DBL"), anchors.collect());
        cube
    }

    pub fn piece(&self, slot: usize) -> Piece {
        self.pieces[slot]
    }

    pub fn slots_of(&self, piece: Piece) -> Range<usize> {
        self.pieces.partition_point(|&p| p < piece)..self.pieces.partition_point(|&p| p <= piece)
    }

    /// A slot's stickers.
    pub fn of(&self, slot: usize) -> &[Sticker] {
        &self.stickers[self.layout.points_of(slot)]
    }

    /// Turns the layer that is `depth` in from `face` a quarter clockwise.
    pub fn turn(&self, face: Face, depth: usize) -> Perm {
        let (axis, height) = (face.normal(), height(self.size, depth));
        let source =
            |(point, sticker): (usize, &Sticker)| match dot(sticker.position, axis) == height {
                true => {
                    self.points[&(
                        anticlockwise(axis, sticker.position),
                        anticlockwise(axis, sticker.face.normal()),
                    )]
                }
                false => point,
            };
        Perm::from_sources(self.stickers.iter().enumerate().map(source))
    }

    /// The slot with these faces, in any order. Only corners, edges and fixed centres have one.
    pub fn slot_named(&self, faces: &str) -> Option<usize> {
        let is_named = |&slot: &usize| self.name(slot).chars().sorted().eq(faces.chars().sorted());
        (0..self.layout.slots()).find(is_named)
    }

    /// As [`Geometry::name`], but with a corner's faces in the order of its stickers.
    pub fn place(&self, slot: usize) -> String {
        match self.of(slot) {
            corner @ [_, _, _] => corner.iter().map(|sticker| sticker.face).join(""),
            _ => self.name(slot),
        }
    }

    /// The faces of a slot. Where that is not enough, its row and column on the first follow.
    pub fn name(&self, slot: usize) -> String {
        let (stickers, size) = (self.of(slot), self.size);
        let on_slot = |face: &&Face| stickers.iter().any(|sticker| sticker.face == **face);
        let faces = NAMING.iter().filter(on_slot).join("");
        match classify(stickers) {
            Piece::Wing | Piece::Centre => {
                let index = stickers[0].index;
                format!("{faces}({},{})", index / size % size + 1, index % size + 1)
            }
            _ => faces,
        }
    }
}
