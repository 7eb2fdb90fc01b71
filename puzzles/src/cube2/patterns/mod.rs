//! Pattern tables: lower bounds for IDA*, shaped for block RAM.
//!
//! A pattern is what is left of a cube when pieces of one layer look alike: every twist, and which
//! positions hold a piece of the lower layer. Solving the cube also solves its pattern, so the
//! pattern's distance is a lower bound. Patterns that share a [`key`] share the least of their
//! distances, which keeps that true.

mod tilt;

use std::sync::LazyLock;

use super::{Cube, MOVABLE, TWISTS, Turn};
use crate::search::{Distances, Indexed, Space};
pub use tilt::{sides, tilt_corner, tilted};

/// Entries in a table.
pub const KEYS: usize = 1 << 14;
/// The lower bound that each 2-bit level stands for. These four prune the most.
pub const BOUNDS: [u8; 4] = [0, 4, 6, 7];
/// The piece that the finer table tells from the other two of the lower layer: DFR.
pub const MARKED_PIECE: u8 = 5;
/// Values of [`place`].
pub const PLACES: usize = 3;

/// Two twists in three bits. That saves a multiplier, but two of the nine cases must share a code.
///
/// Two twists of 2 count as two of 1. Those are mirror images, whose distances are much alike.
pub fn twist_pair_code(first: u8, second: u8) -> u8 {
    match 3 * second + first {
        8.. => 4,
        code => code,
    }
}

/// Four positions' layers in two bits: their rank among those with as many lower pieces.
///
/// The other three positions give that number away. Of the six ways to place two, some share a code.
pub fn layers_code(layers: u8) -> u8 {
    let alike = (0..layers).filter(|other| other.count_ones() == layers.count_ones());
    alike.count() as u8 % 4
}

/// A bit for each position that holds a piece of the lower layer.
fn layers(cube: &Cube) -> u8 {
    let corners = cube.corners().iter().rev();
    corners.fold(0, |layers, corner| layers << 1 | sides(corner.piece) & 1)
}

/// The cube's entry in the tables. No bit of it depends on more than four bits of the cube.
pub fn key(cube: &Cube) -> usize {
    let layers = layers(cube);
    let high = usize::from(layers >> 4 << 2 | layers_code(layers & 15));
    let pairs = cube.corners().chunks_exact(2);
    pairs.fold(high, |key, pair| {
        key << 3 | usize::from(twist_pair_code(pair[0].twist, pair[1].twist))
    })
}

/// How many pieces of the lower layer lie before the marked one.
pub fn place(cube: &Cube) -> usize {
    let before = cube.corners().iter().take_while(|c| c.piece != MARKED_PIECE);
    before.filter(|c| sides(c.piece) & 1 == 1).count()
}

/// Cubes, of which the first to show a pattern stands for it.
struct ByPattern;

impl Space for ByPattern {
    type State = Cube;

    fn moves(&self) -> usize {
        Turn::ALL.len()
    }

    fn after(&self, cube: &Cube, step: usize) -> Option<Cube> {
        Some(cube.turned(Turn::ALL[step]))
    }
}

impl Indexed for ByPattern {
    fn size(&self) -> usize {
        (TWISTS * PLACES) << MOVABLE
    }

    fn index(&self, cube: &Cube) -> usize {
        (cube.twist_rank() * PLACES + place(cube)) << MOVABLE | usize::from(layers(cube))
    }
}

/// The least distance of any pattern, by [`key`] and [`place`].
pub struct Patterns(Vec<[u8; PLACES]>);

impl Patterns {
    /// The tables, which are built on first use.
    pub fn get() -> &'static Patterns {
        static PATTERNS: LazyLock<Patterns> = LazyLock::new(Patterns::search);
        &PATTERNS
    }

    fn search() -> Patterns {
        let mut least = vec![[u8::MAX; PLACES]; KEYS];
        let mut table = Distances::new(ByPattern, vec![Cube::SOLVED]);
        while !table.rim().is_empty() {
            for cube in table.rim() {
                let entry = &mut least[key(cube)][place(cube)];
                *entry = table.get(cube).min(*entry);
            }
            table.widen();
        }
        Patterns(least)
    }

    /// The coarse table: the highest of [`BOUNDS`] that every cube with this key reaches.
    pub fn level(&self, key: usize) -> usize {
        let reached = |&&bound: &&u8| self.0[key].iter().all(|&distance| distance >= bound);
        BOUNDS.iter().filter(reached).count() - 1
    }

    /// The finer table: whether every cube with this key and place reaches the last of [`BOUNDS`].
    pub fn is_far(&self, key: usize, place: usize) -> bool {
        self.0[key][place] >= BOUNDS[BOUNDS.len() - 1]
    }
}
