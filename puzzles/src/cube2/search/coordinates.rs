//! A state as two small numbers that turn independently.

use std::sync::LazyLock;

use crate::cube2::{Cube, PERMUTATIONS, TWISTS, Turn};
use crate::search::Coordinate;

pub const TURNS: usize = Turn::ALL.len();

/// The rank that each turn leads to, by rank.
pub struct Transitions {
    pub permutation: Coordinate,
    pub twist: Coordinate,
}

pub static TRANSITIONS: LazyLock<Transitions> = LazyLock::new(|| Transitions {
    permutation: tabulate(PERMUTATIONS, |rank| Cube::from_ranks(rank, 0), Cube::permutation_rank),
    twist: tabulate(TWISTS, |rank| Cube::from_ranks(0, rank), Cube::twist_rank),
});

fn tabulate(ranks: usize, cube: fn(usize) -> Cube, rank: fn(&Cube) -> usize) -> Coordinate {
    let row = |from: Cube| Turn::ALL.map(|turn| rank(&from.turned(turn)));
    Coordinate::new(ranks, TURNS, |value| row(cube(value)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub permutation: u16,
    pub twist: u16,
}

impl Point {
    pub fn of(cube: &Cube) -> Point {
        Point { permutation: cube.permutation_rank() as u16, twist: cube.twist_rank() as u16 }
    }

    /// The state's place in a table of all states.
    pub fn index(self) -> usize {
        usize::from(self.permutation) * TWISTS + usize::from(self.twist)
    }
}

impl Transitions {
    #[inline]
    pub fn turned(&self, point: Point, turn: Turn) -> Point {
        Point {
            permutation: self.permutation.after(point.permutation, turn.index()),
            twist: self.twist.after(point.twist, turn.index()),
        }
    }
}
