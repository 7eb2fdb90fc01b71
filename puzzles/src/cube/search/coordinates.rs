//! A state as two small numbers that turn independently.

use std::sync::LazyLock;

use crate::cube::{Cube, PERMUTATIONS, TWISTS, Turn};

pub const TURNS: usize = Turn::ALL.len();

/// The rank that each turn leads to, by rank.
pub struct Transitions {
    pub permutation: Vec<[u16; TURNS]>,
    pub twist: Vec<[u16; TURNS]>,
}

pub static TRANSITIONS: LazyLock<Transitions> = LazyLock::new(|| Transitions {
    permutation: tabulate(PERMUTATIONS, |rank| Cube::from_ranks(rank, 0), Cube::permutation_rank),
    twist: tabulate(TWISTS, |rank| Cube::from_ranks(0, rank), Cube::twist_rank),
});

fn tabulate(ranks: usize, cube: fn(usize) -> Cube, rank: fn(&Cube) -> usize) -> Vec<[u16; TURNS]> {
    let row = |from: Cube| Turn::ALL.map(|turn| rank(&from.turned(turn)) as u16);
    (0..ranks).map(cube).map(row).collect()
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
    pub fn turned(&self, point: Point, turn: Turn) -> Point {
        Point {
            permutation: self.permutation[usize::from(point.permutation)][turn.index()],
            twist: self.twist[usize::from(point.twist)][turn.index()],
        }
    }
}
