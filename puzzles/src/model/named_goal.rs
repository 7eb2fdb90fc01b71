//! The steps of a speedcuber's solve, as data: which pieces each one solves, and which it orients.

use itertools::Itertools;

use super::algebra::Colour;
use super::cube::face::Face;
use super::cube::geometry::{Geometry, Piece};
use super::error::{Result, malformed};
use super::puzzle::Puzzle;

/// A part of a cube. Those of the 3x3x3 are built on its D face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The four D edges.
    Cross,
    /// Those, the FR edge and the DFR corner.
    CrossAndPair,
    /// The same, but in any of the four slots once a colour is chosen.
    XCross,
    /// The two lower layers.
    F2l,
    /// Those, with the U face in one colour.
    Oll,
    /// Every edge oriented, so that no quarter turn of F or B is needed.
    Eo,
    /// That, with the DF and DB edges.
    EoLine,
    /// That, with the cross.
    EoCross,
    /// The 1x2x3 block at the bottom of L.
    FirstBlock,
    /// Any face of a 2x2x2, in one colour.
    Face,
    /// That, with its sides matching.
    Layer,
}

struct Definition {
    goal: Goal,
    name: &'static str,
    description: &'static str,
    /// Lists of slots whose own pieces must be in them.
    solved: &'static [&'static str],
    /// Lists of slots whose other pieces may be in any order, but not twisted.
    oriented: &'static [&'static str],
}

const CENTRES: &str = "U R F D L B";
const CROSS: &str = "DF DR DB DL";
const FIRST_PAIR: &str = "FR DFR";
const OTHER_PAIRS: &str = "FL DFL BL DBL BR DBR";
const LAST_LAYER: &str = "UF UR UB UL UFR UFL UBL UBR";
const EDGES: &str = "UF UR UB UL FR FL BL BR DF DR DB DL";

const fn define(
    (goal, name): (Goal, &'static str),
    description: &'static str,
    solved: &'static [&'static str],
    oriented: &'static [&'static str],
) -> Definition {
    Definition { goal, name, description, solved, oriented }
}

#[rustfmt::skip]
const DEFINITIONS: [Definition; 11] = [
    define((Goal::Cross, "cross"), "A 3x3x3's four D edges", &[CENTRES, CROSS], &[]),
    define((Goal::CrossAndPair, "cross-and-pair"), "The cross and the FR pair", &[CENTRES, CROSS, FIRST_PAIR], &[]),
    define((Goal::XCross, "xcross"), "The same; with a colour, the best pair", &[CENTRES, CROSS, FIRST_PAIR], &[]),
    define((Goal::F2l, "f2l"), "The two lower layers", &[CENTRES, CROSS, FIRST_PAIR, OTHER_PAIRS], &[]),
    define((Goal::Oll, "oll"), "Those, and U in one colour", &[CENTRES, CROSS, FIRST_PAIR, OTHER_PAIRS], &[LAST_LAYER]),
    define((Goal::Eo, "eo"), "Every edge oriented for the F and B axis", &[CENTRES], &[EDGES]),
    define((Goal::EoLine, "eoline"), "That, with the DF and DB edges", &[CENTRES, "DF DB"], &[EDGES]),
    define((Goal::EoCross, "eocross"), "That, with the cross", &[CENTRES, CROSS], &[EDGES]),
    define((Goal::FirstBlock, "first-block"), "The 1x2x3 block at the bottom of L", &["L DL FL BL DFL DBL"], &[]),
    define((Goal::Face, "face"), "Any face of a 2x2x2, in one colour", &[], &[]),
    define((Goal::Layer, "layer"), "That, with its sides matching", &[], &[]),
];

impl Goal {
    /// Every goal.
    pub const ALL: [Goal; DEFINITIONS.len()] = {
        let (mut all, mut index) = ([Goal::Cross; DEFINITIONS.len()], 0);
        while index < all.len() {
            all[index] = DEFINITIONS[index].goal;
            index += 1;
        }
        all
    };

    fn definition(self) -> &'static Definition {
        DEFINITIONS.iter().find(|it| it.goal == self).expect("every goal is defined")
    }

    /// Its name, such as `cross`.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// What it asks for, in a line.
    pub fn description(self) -> &'static str {
        self.definition().description
    }

    /// Whether any face and any colour will do, so that no one pattern describes it.
    pub fn is_in_any_colour(self) -> bool {
        matches!(self, Goal::Face | Goal::Layer)
    }

    /// Whether choosing its colour also lets any side be the front.
    pub fn is_in_any_slot(self) -> bool {
        self == Goal::XCross
    }
}

impl Puzzle {
    /// The puzzle that is solved once this part of it is.
    pub fn with_goal(&self, goal: Goal) -> Result<Puzzle> {
        let name = goal.name();
        if goal.is_in_any_colour() {
            return Err(malformed(format_args!("the goal `{name}` is for a 2x2x2 on the CPU")));
        }
        let cube = self.cube().filter(|cube| cube.size == 3);
        let cube =
            cube.ok_or_else(|| malformed(format_args!("only the 3x3x3 has the goal `{name}`")))?;
        let (solved, mut mask) =
            (cube.painted(Face::ALL), (0..self.colours() as Colour).collect_vec());
        let Definition { solved: placed, oriented, .. } = goal.definition();
        let [placed, oriented] = [placed, oriented].map(|lists| slots(cube, lists));
        for kind in [Piece::FixedCentre, Piece::Corner, Piece::Edge] {
            let open = cube.slots_of(kind).filter(|slot| !placed.contains(slot));
            let (oriented, ignored): (Vec<_>, Vec<_>) =
                open.partition(|slot| oriented.contains(slot));
            // The pieces of each class all look like its first. A slot's first point is its U or
            // D sticker, or else its F or B sticker, which is where orientation is read.
            for (class, shows_twist) in [(oriented, true), (ignored, false)] {
                for &slot in &class {
                    for (side, point) in cube.layout.points_of(slot).enumerate() {
                        let model =
                            cube.layout.first(class[0]) + if shows_twist { side } else { 0 };
                        mask[usize::from(solved[point])] = solved[model];
                    }
                }
            }
        }
        let goal = solved.iter().map(|&colour| mask[usize::from(colour)]).collect();
        Ok(self.aimed(goal, Some(mask)))
    }
}

fn slots(cube: &Geometry, lists: &[&str]) -> Vec<usize> {
    let names = lists.iter().flat_map(|list| list.split(' '));
    names.map(|name| cube.slot_named(name).expect("a 3x3x3 has this slot")).collect()
}
