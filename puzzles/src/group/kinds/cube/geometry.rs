//! Where a cube's pieces and stickers are in space.

use std::array;
use std::collections::BTreeMap;

use foldhash::HashMap;
use itertools::{Itertools, iproduct};

use crate::cube::Face;
use crate::cube::geometry::{Vector, anticlockwise, dot};
use crate::group::algebra::{Layout, Perm};
use crate::group::puzzle::Slot;

/// The order of the letters in a piece's name.
const NAMING: [Face; 6] = [Face::U, Face::D, Face::F, Face::B, Face::R, Face::L];

#[derive(Clone, Copy)]
pub struct Sticker {
    pub face: Face,
    pub row: usize,
    pub column: usize,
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

pub struct Cube {
    pub size: usize,
    pub layout: Layout,
    /// The sticker at each point. A corner's go round clockwise.
    pub stickers: Vec<Sticker>,
    points: HashMap<(Vector, Vector), usize>,
}

fn normal(face: Face) -> Vector {
    face.axes()[0]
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

impl Cube {
    pub fn new(size: usize) -> Cube {
        let mut pieces = BTreeMap::<Vector, Vec<Sticker>>::new();
        for (face, row, column) in iproduct!(NAMING, 0..size, 0..size) {
            let [out, right, down] = face.axes();
            let [z, x, y] = [0, column, row].map(|depth| height(size, depth));
            let position = array::from_fn(|k| z * out[k] - x * right[k] - y * down[k]);
            pieces.entry(position).or_default().push(Sticker { face, row, column, position });
        }
        let first_sticker = |piece: &[Sticker]| (piece[0].face, piece[0].row, piece[0].column);
        let mut pieces = pieces
            .into_values()
            .sorted_by_key(|piece| (classify(piece), first_sticker(piece)))
            .collect_vec();
        for piece in &mut pieces {
            if let [a, b, c] = piece[..]
                && anticlockwise(normal(a.face), normal(b.face)) == normal(c.face)
            {
                piece.swap(1, 2);
            }
        }
        let layout = Layout::new(pieces.iter().map(Vec::len));
        let stickers = pieces.concat();
        let place =
            |(point, sticker): (usize, &Sticker)| ((sticker.position, normal(sticker.face)), point);
        let points = stickers.iter().enumerate().map(place).collect();
        Cube { size, layout, stickers, points }
    }

    pub fn piece(&self, slot: usize) -> Piece {
        classify(&self.stickers[self.layout.points_of(slot)])
    }

    /// Turns the layer that is `depth` in from `face` a quarter clockwise.
    pub fn turn(&self, face: Face, depth: usize) -> Perm {
        let (axis, height) = (normal(face), height(self.size, depth));
        let source =
            |(point, sticker): (usize, &Sticker)| match dot(sticker.position, axis) == height {
                true => {
                    self.points[&(
                        anticlockwise(axis, sticker.position),
                        anticlockwise(axis, normal(sticker.face)),
                    )]
                }
                false => point,
            };
        Perm::from_sources(self.stickers.iter().enumerate().map(source))
    }

    pub fn slots(&self) -> Vec<Slot> {
        let set = |slot| match self.piece(slot) {
            Piece::FixedCentre => "fixed centres",
            Piece::Corner => "corners",
            Piece::Edge => "edges",
            Piece::Wing => "wings",
            Piece::Centre => "centres",
        };
        (0..self.layout.slots())
            .map(|slot| Slot { set: set(slot).into(), name: self.name(slot) })
            .collect()
    }

    /// The faces of a slot. Where that is not enough, its row and column on the first follow.
    pub fn name(&self, slot: usize) -> String {
        let stickers = &self.stickers[self.layout.points_of(slot)];
        let on_slot = |face: &&Face| stickers.iter().any(|sticker| sticker.face == **face);
        let faces = NAMING.iter().filter(on_slot).join("");
        match classify(stickers) {
            Piece::Wing | Piece::Centre => {
                format!("{faces}({},{})", stickers[0].row + 1, stickers[0].column + 1)
            }
            _ => faces,
        }
    }
}
