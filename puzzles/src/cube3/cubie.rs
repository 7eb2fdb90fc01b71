//! A 3x3x3 as pieces.

use std::{array, sync::LazyLock};

use itertools::Itertools;
use rand::{Rng, seq::SliceRandom};

use super::motion::{CORNERS, EDGES, destinations, rotation};
use super::turn::FaceTurn;
use crate::cube2::Face;
use crate::model::Metric;

/// What each slot holds, in Kociemba's numbering.
///
/// Slots and pieces are numbered as in [`Cubie::CORNER_NAMES`] and [`Cubie::EDGE_NAMES`]. An
/// orientation is the place, in its slot's name, of a piece's first sticker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cubie {
    /// The corner in each slot.
    pub corners: [u8; 8],
    /// Its clockwise twist, from 0 to 2.
    pub twists: [u8; 8],
    /// The edge in each slot.
    pub edges: [u8; 12],
    /// 1 if it is flipped.
    pub flips: [u8; 12],
}

/// Why no turns solve a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The pieces are not those of a cube.
    #[error("a piece is missing, and another is there twice")]
    Pieces,
    /// The twists do not add up to whole turns.
    #[error("a corner is twisted")]
    Twist,
    /// An odd number of edges is flipped.
    #[error("an edge is flipped")]
    Flip,
    /// The corners' permutation and the edges' differ in parity.
    #[error("two pieces are swapped")]
    Swap,
}

impl Cubie {
    /// The faces of each corner, clockwise from U or D.
    pub const CORNER_NAMES: [&str; 8] = ["URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB"];
    /// The faces of each edge. The last four make the slice between U and D.
    pub const EDGE_NAMES: [&str; 12] =
        ["UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR"];

    /// Every piece at home.
    pub const SOLVED: Cubie = Cubie {
        corners: [0, 1, 2, 3, 4, 5, 6, 7],
        twists: [0; 8],
        edges: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
        flips: [0; 12],
    };

    /// What a turn makes of the solved cube.
    #[inline]
    pub fn of(turn: FaceTurn) -> &'static Cubie {
        static TURNS: LazyLock<[Cubie; 18]> = LazyLock::new(|| {
            FaceTurn::ALL.map(|turn| {
                let quarter = Cubie::quarter_turn(turn.face());
                (0..turn.quarters()).fold(Cubie::SOLVED, |cube, _| cube.then(&quarter))
            })
        });
        &TURNS[turn.index()]
    }

    /// A face's pieces go where a rotation of the whole cube would take them.
    fn quarter_turn(face: Face) -> Cubie {
        let (motion, mut cube) = (rotation(face), Cubie::SOLVED);
        for (from, (to, twist)) in destinations(&CORNERS, &motion).into_iter().enumerate() {
            if CORNERS[from].contains(&face) {
                (cube.corners[to as usize], cube.twists[to as usize]) = (from as u8, twist);
            }
        }
        for (from, (to, flip)) in destinations(&EDGES, &motion).into_iter().enumerate() {
            if EDGES[from].contains(&face) {
                (cube.edges[to as usize], cube.flips[to as usize]) = (from as u8, flip);
            }
        }
        cube
    }

    /// A cube that can be solved. Each is as likely as any other.
    pub fn random(rng: &mut impl Rng) -> Cubie {
        let mut cube = Cubie::SOLVED;
        cube.corners.shuffle(rng);
        cube.edges.shuffle(rng);
        if is_odd(&cube.corners) != is_odd(&cube.edges) {
            cube.edges.swap(0, 1);
        }
        cube.twists = array::from_fn(|_| rng.random_range(0..3));
        cube.twists[7] = (3 - cube.twists[..7].iter().sum::<u8>() % 3) % 3;
        cube.flips = array::from_fn(|_| rng.random_range(0..2));
        cube.flips[11] = cube.flips[..11].iter().sum::<u8>() % 2;
        cube
    }

    /// This cube after the turns that make `other` of the solved one.
    #[inline(always)]
    pub fn then(&self, other: &Cubie) -> Cubie {
        let mut cube = *other;
        for slot in 0..8 {
            let from = usize::from(other.corners[slot]);
            cube.corners[slot] = self.corners[from];
            cube.twists[slot] = (self.twists[from] + other.twists[slot]) % 3;
        }
        for slot in 0..12 {
            let from = usize::from(other.edges[slot]);
            cube.edges[slot] = self.edges[from];
            cube.flips[slot] ^= self.flips[from];
        }
        cube
    }

    /// The cube after a turn.
    #[inline]
    pub fn turned(&self, turn: FaceTurn) -> Cubie {
        self.then(Cubie::of(turn))
    }

    /// The cube after some turns.
    pub fn after(&self, turns: &[FaceTurn]) -> Cubie {
        turns.iter().fold(*self, |cube, &turn| cube.turned(turn))
    }

    /// What this cube's solutions make of the solved cube.
    pub fn inverse(&self) -> Cubie {
        let mut cube = Cubie::SOLVED;
        for (slot, corner) in self.corners.map(usize::from).into_iter().enumerate() {
            (cube.corners[corner], cube.twists[corner]) = (slot as u8, (3 - self.twists[slot]) % 3);
        }
        for (slot, edge) in self.edges.map(usize::from).into_iter().enumerate() {
            (cube.edges[edge], cube.flips[edge]) = (slot as u8, self.flips[slot]);
        }
        cube
    }

    /// The first reason, in the order of [`Flaw`], why the cube cannot be solved.
    pub fn flaw(&self) -> Option<Flaw> {
        self.flaws().next()
    }

    /// Every reason why the cube cannot be solved.
    pub fn flaws(&self) -> impl Iterator<Item = Flaw> + use<> {
        let is_complete = |pieces: &[u8]| (0..pieces.len() as u8).all(|p| pieces.contains(&p));
        let adds_up = |turns: &[u8], whole: u8| {
            turns.iter().all(|&turn| turn < whole) && turns.iter().sum::<u8>().is_multiple_of(whole)
        };
        let checks = [
            (is_complete(&self.corners) && is_complete(&self.edges), Flaw::Pieces),
            (adds_up(&self.twists, 3), Flaw::Twist),
            (adds_up(&self.flips, 2), Flaw::Flip),
            (is_odd(&self.corners) == is_odd(&self.edges), Flaw::Swap),
        ];
        checks.into_iter().filter(|(holds, _)| !holds).map(|(_, flaw)| flaw)
    }

    /// Whether its solutions have an odd number of quarter turns.
    pub fn is_odd(&self) -> bool {
        is_odd(&self.corners)
    }

    /// Whether parity allows a solution of this length: each quarter turn changes it.
    pub fn allows(&self, length: usize, metric: Metric) -> bool {
        metric != Metric::QuarterTurns || self.is_odd() == (length % 2 == 1)
    }
}

fn is_odd(pieces: &[u8]) -> bool {
    pieces.iter().tuple_combinations().filter(|(a, b)| a > b).count() % 2 == 1
}
