//! The pyraminx and the skewb, whose moves are thirds of a turn about a cube's diagonals.

use std::array;

use itertools::{Itertools, iproduct};

use super::algebra::{Action, Colour, Generator, Layout, Perm, Spelling, Turn};
use super::cube::face::{Face, Vector, dot};
use super::kind::{Block, Kind};
use super::names::Names;
use super::puzzle::{Puzzle, Slot};
use super::state::State;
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
    build("pyraminx", edges.chain(centres).chain(tips).collect(), &[layers, tip_cuts].concat())
}

pub fn skewb() -> Puzzle {
    let corners = iproduct!([Face::U, Face::D], [Face::F, Face::B], [Face::R, Face::L]);
    let corners = corners.map(|(a, b, c)| {
        let position = array::from_fn(|k| a.normal()[k] + b.normal()[k] + c.normal()[k]);
        piece("corners", format!("{a}{b}{c}"), position, round(position, a.normal()))
    });
    let centres = Face::ALL.map(|f| piece("centres", f.to_string(), f.normal(), vec![f.normal()]));
    build("skewb", corners.chain(centres).collect(), &SKEWB_AXES.map(|(name, v)| (name, v, 0)))
}

fn build(name: &str, pieces: Vec<Piece>, cuts: &[Cut]) -> Puzzle {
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
        Tetrahedral(Names::new(names)),
    )
}

struct Tetrahedral(Names);

impl Kind for Tetrahedral {
    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal> {
        self.0.recognise(text)
    }
}
