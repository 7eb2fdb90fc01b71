//! The pyraminx and the skewb, whose moves are thirds of a turn about a cube's diagonals.

use std::array;

use itertools::{Itertools, iproduct};

use super::algebra::{Action, Colour, Generator, Layout, Perm, Spelling, Turn};
use super::cube::face::{Face, Vector, dot};
use super::kind::{Block, Kind};
use super::names::Names;
use super::puzzle::{Puzzle, Slot};
use super::state::State;
use super::view::{Net, View};
use crate::notation::{Refusal, Vocabulary};

/// The top, front-left, front-right and back of a pyraminx.
const VERTICES: [(char, Vector); 4] =
    [('U', [1, 1, 1]), ('L', [1, -1, -1]), ('R', [-1, 1, -1]), ('B', [-1, -1, 1])];
/// A skewb turns about ULB, DLF, DRB and DBL, so UFR stays where it is.
const SKEWB_AXES: [(char, Vector); 4] =
    [('U', [-1, 1, -1]), ('L', [-1, -1, 1]), ('R', [1, -1, -1]), ('B', [-1, -1, -1])];

struct Piece {
    slot: Slot,
    position: Vector,
    /// The directions in which its stickers face, in order round it.
    normals: Vec<Vector>,
}

/// A move's name and axis, and how far along the axis a piece must be to turn.
type Cut = (char, Vector, i8);

/// Turns `v` a third anticlockwise, as seen from the tip of the diagonal `axis`.
fn third(axis: Vector, v: Vector) -> Vector {
    array::from_fn(|k| {
        let (i, j) = ((k + 1) % 3, (k + 2) % 3);
        (axis[k] * dot(axis, v) + axis[i] * v[j] - axis[j] * v[i] - v[k]) / 2
    })
}

fn piece(set: &str, name: String, position: Vector, normals: Vec<Vector>) -> Piece {
    Piece { slot: Slot { set: set.into(), name }, position, normals }
}

/// The three directions round `axis`, clockwise from `first`.
fn round(axis: Vector, first: Vector) -> Vec<Vector> {
    vec![first, third(axis, third(axis, first)), third(axis, first)]
}

pub fn pyraminx() -> Puzzle {
    // Each face looks away from the one vertex that it lacks.
    let faces = |on: [Vector; 2]| {
        VERTICES
            .iter()
            .filter(move |(_, v)| !on.contains(v))
            .map(|(_, v)| v.map(|x| -x))
            .collect_vec()
    };
    let edges = VERTICES.into_iter().tuple_combinations().map(|((a, v), (b, w))| {
        piece("edges", format!("{a}{b}"), array::from_fn(|k| v[k] + w[k]), faces([v, w]))
    });
    let axial = |set, name: char, v: Vector, reach| {
        piece(set, name.into(), v.map(|x| reach * x), round(v, faces([v, v])[0]))
    };
    let centres = VERTICES.map(|(name, v)| axial("centres", name, v, 1));
    let tips = VERTICES.map(|(name, v)| axial("tips", name.to_ascii_lowercase(), v, 2));
    let layers = VERTICES.map(|(name, v)| (name, v, 0));
    let tip_cuts = VERTICES.map(|(name, v)| (name.to_ascii_lowercase(), v, dot(v, v)));
    build(
        "pyraminx",
        edges.chain(centres).chain(tips).collect(),
        &[layers, tip_cuts].concat(),
        pyraminx_net,
    )
}

pub fn skewb() -> Puzzle {
    let corners = iproduct!([Face::U, Face::D], [Face::F, Face::B], [Face::R, Face::L]);
    let corners = corners.map(|(a, b, c)| {
        let position = array::from_fn(|k| a.normal()[k] + b.normal()[k] + c.normal()[k]);
        piece("corners", format!("{a}{b}{c}"), position, round(position, a.normal()))
    });
    let centres = Face::ALL.map(|f| piece("centres", f.to_string(), f.normal(), vec![f.normal()]));
    build(
        "skewb",
        corners.chain(centres).collect(),
        &SKEWB_AXES.map(|(name, v)| (name, v, 0)),
        skewb_net,
    )
}

/// A sticker's piece's position, and the direction in which it faces.
type Sticker = [Vector; 2];

/// The net that has `drawn` in reading order, face by face.
fn net(
    shape: fn(Vec<Option<Face>>) -> View,
    stickers: &[Sticker],
    drawn: &[(Face, Sticker)],
) -> Net {
    let place = |sticker: &Sticker| {
        let place = drawn.iter().position(|(_, own)| own == sticker).expect("the net is whole");
        (drawn[place].0, place)
    };
    Net { shape, places: stickers.iter().map(place).collect() }
}

fn pyraminx_net(stickers: &[Sticker]) -> Net {
    let [u, l, r, b] = VERTICES.map(|(_, v)| v);
    let sum = |v: Vector, w: Vector| array::from_fn(|k| v[k] + w[k]);
    // Each face with its apex, its left and right corners, and the vertex that it lacks.
    let faces = [
        (Face::L, [l, b, u, r]),
        (Face::F, [u, l, r, b]),
        (Face::R, [r, u, b, l]),
        (Face::D, [b, l, r, u]),
    ];
    let drawn = faces.map(|(face, [apex, left, right, away])| {
        let mut rows = [
            vec![sum(apex, apex)],
            vec![sum(apex, left), apex, sum(apex, right)],
            vec![sum(left, left), left, sum(left, right), right, sum(right, right)],
        ];
        if face != Face::F {
            rows.reverse();
        }
        rows.concat().into_iter().map(|position| (face, [position, away.map(|x| -x)])).collect_vec()
    });
    net(View::Pyraminx, stickers, &drawn.concat())
}

fn skewb_net(stickers: &[Sticker]) -> Net {
    let drawn =
        iproduct!(Face::ALL, [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)]).map(|(face, (x, y))| {
            let [normal, right, down] = face.axes();
            (face, [array::from_fn(|k| normal[k] + x * right[k] + y * down[k]), normal])
        });
    net(View::Skewb, stickers, &drawn.collect_vec())
}

fn build(name: &str, pieces: Vec<Piece>, cuts: &[Cut], unfold: fn(&[Sticker]) -> Net) -> Puzzle {
    let stickers =
        pieces.iter().flat_map(|piece| piece.normals.iter().map(|&n| [piece.position, n]));
    let stickers = stickers.collect_vec();
    let mut action = Action::new(Layout::new(pieces.iter().map(|p| p.normals.len())), cuts.len());
    for (index, &(_, axis, depth)) in cuts.iter().enumerate() {
        let source = |&sticker: &[Vector; 2]| {
            let turns = dot(sticker[0], axis) > depth;
            let source = if turns { sticker.map(|v| third(axis, v)) } else { sticker };
            stickers.iter().position(|&other| other == source).expect("a turn keeps the shape")
        };
        action.add(index, &Perm::from_sources(stickers.iter().map(source)), 0);
    }
    let generator = |&(name, ..): &Cut| Generator::new(name, 3, Spelling::Powers);
    let names = cuts.iter().zip(0..).map(|(cut, index)| (cut.0.into(), vec![Turn::new(index, 1)]));
    let solved = (0..stickers.len() as Colour).collect_vec();
    Puzzle::new(
        name.into(),
        pieces.into_iter().map(|piece| piece.slot).collect(),
        action,
        cuts.iter().map(generator).collect(),
        State::new(solved.clone(), solved),
        Tetrahedral { names: Names::new(names), net: unfold(&stickers) },
    )
}

struct Tetrahedral {
    names: Names,
    net: Net,
}

impl Kind for Tetrahedral {
    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal> {
        self.names.recognise(text)
    }

    fn net(&self) -> Option<Net> {
        Some(self.net.clone())
    }
}
