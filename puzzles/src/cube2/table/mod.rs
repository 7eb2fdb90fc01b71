//! The complete distance table, in the layout that fits the UP5K's SPRAM.
//!
//! Symmetry reduces the 5,040 arrangements to 870 classes. Each class has an entry for each of the
//! 729 twists: the distance modulo 3. A byte holds five entries and a word ten, so a row of 87
//! words holds one twist of every class, and no address needs a division.

mod symmetry;

use std::sync::LazyLock;

pub use symmetry::{SYMMETRIES, Symmetry, is_urf_tetrad};

use super::search::distances;
use super::{Cube, PERMUTATIONS, TWISTS};

/// Base-3 digits in a byte.
pub const DIGITS_PER_BYTE: usize = 5;
/// Words in a row.
pub const COLUMNS: usize = 87;

/// Where in a row the entries of one arrangement lie.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    /// The word.
    pub column: usize,
    /// The byte of that word, 0 for the low one.
    pub byte: usize,
    /// The digit of that byte, 0 for the lowest.
    pub digit: usize,
    /// The [`Symmetry`] that turns the arrangement into the one that stands for its class.
    pub symmetry: usize,
}

/// The class of each arrangement, by [`Cube::permutation_rank`].
pub fn classes() -> &'static [Class] {
    static CLASSES: LazyLock<Vec<Class>> = LazyLock::new(|| {
        let (mut classes, mut count): (Vec<Class>, usize) = (Vec::new(), 0);
        for rank in 0..PERMUTATIONS {
            let cube = Cube::from_ranks(rank, 0);
            let image =
                |number| (Symmetry::numbered(number).apply(&cube).permutation_rank(), number);
            let (lowest, symmetry) = (1..SYMMETRIES).map(image).fold((rank, 0), Ord::min);
            classes.push(if lowest < rank {
                Class { symmetry, ..classes[lowest] }
            } else {
                let (bytes, digit) = (count / DIGITS_PER_BYTE, count % DIGITS_PER_BYTE);
                count += 1;
                Class { column: bytes / 2, byte: bytes % 2, digit, symmetry }
            });
        }
        classes
    });
    &CLASSES
}

/// A cube's row: the twists of every position but URF, which no symmetry moves, in base 3.
fn row(cube: &Cube) -> usize {
    let corners = cube.corners()[1..].iter().rev();
    corners.fold(0, |row, corner| 3 * row + usize::from(corner.twist))
}

/// The table, from a breadth-first search on the CPU that knows nothing of symmetry.
pub fn words() -> Vec<u16> {
    let distances = distances();
    let rows: Vec<usize> = (0..TWISTS).map(|twist| row(&Cube::from_ranks(0, twist))).collect();
    let mut words = vec![0; TWISTS * COLUMNS];
    for (class, distances) in classes().iter().zip(distances.chunks(TWISTS)) {
        if class.symmetry == 0 {
            let weight = 3_u16.pow(class.digit as u32) << (8 * class.byte);
            for (row, distance) in rows.iter().zip(distances) {
                words[row * COLUMNS + class.column] += u16::from(distance % 3) * weight;
            }
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::cube2::Turn;

    #[test]
    fn the_classes_fill_a_row() {
        let representatives = classes().iter().filter(|class| class.symmetry == 0);
        assert_eq!(representatives.count(), 2 * DIGITS_PER_BYTE * COLUMNS);
    }

    #[test]
    fn a_symmetry_maps_neighbours_to_neighbours() {
        let cube = Cube::random(&mut ChaCha8Rng::seed_from_u64(1));
        for symmetry in (0..SYMMETRIES).map(Symmetry::numbered) {
            assert_eq!(symmetry.apply(&Cube::SOLVED), Cube::SOLVED);
            let neighbours = Turn::ALL.map(|turn| symmetry.apply(&cube).turned(turn));
            for turn in Turn::ALL {
                assert!(neighbours.contains(&symmetry.apply(&cube.turned(turn))));
            }
        }
    }
}
