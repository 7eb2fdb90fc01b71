//! A cube as seven corner pieces around a fixed DBL corner.

use std::sync::LazyLock;

use itertools::Itertools;
use rand::Rng;

use super::facelets::Facelets;
use super::geometry::{CORNERS, Face, corner_faces, corner_stickers};
use super::turn::Turn;

/// Corners that U, R and F can move: all but the last, DBL.
pub const MOVABLE: usize = CORNERS - 1;
/// Arrangements of the movable corners.
pub const PERMUTATIONS: usize = 5040;
/// Ways to twist the movable corners; the last twist follows from the others.
pub const TWISTS: usize = 729;
/// Solvable states.
pub const STATES: usize = PERMUTATIONS * TWISTS;

/// What one corner position holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corner {
    /// The position where the piece belongs.
    pub piece: u8,
    /// How many places clockwise from the U or D face its U or D colour lies.
    pub twist: u8,
}

impl Corner {
    /// The piece that shows these colours, read clockwise from the U or D face.
    pub fn from_colours(colours: [Face; 3]) -> Option<Corner> {
        static BY_COLOURS: LazyLock<[[[Option<Corner>; 6]; 6]; 6]> = LazyLock::new(|| {
            let mut table = [[[None; 6]; 6]; 6];
            for (piece, twist) in (0..CORNERS as u8).cartesian_product(0..3) {
                let corner = Corner { piece, twist };
                let [a, b, c] = corner.colours().map(|face| face as usize);
                table[a][b][c] = Some(corner);
            }
            table
        });
        let [a, b, c] = colours.map(|face| face as usize);
        BY_COLOURS[a][b][c]
    }

    /// The colours that the piece shows, clockwise from the U or D face.
    pub fn colours(self) -> [Face; 3] {
        let mut colours = corner_faces(self.piece.into());
        colours.rotate_right(self.twist.into());
        colours
    }
}

/// A solvable cube, held with its DBL corner at home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// Aligned, it is copied as whole words. Overlapping copies of 14 bytes stall a batch at each call.
#[repr(align(8))]
pub struct Cube([Corner; MOVABLE]);

impl Cube {
    /// The solved cube.
    pub const SOLVED: Cube = {
        let mut corners = [Corner { piece: 0, twist: 0 }; MOVABLE];
        let mut position = 0;
        while position < MOVABLE {
            corners[position].piece = position as u8;
            position += 1;
        }
        Cube(corners)
    };

    /// The cube with these corners, if it can be solved.
    pub fn from_corners(corners: [Corner; MOVABLE]) -> Option<Cube> {
        let complete = (0..MOVABLE as u8).all(|piece| corners.iter().any(|c| c.piece == piece));
        let in_range = corners.iter().all(|c| c.twist < 3);
        (complete && in_range && corners.iter().map(|c| c.twist).sum::<u8>() % 3 == 0)
            .then_some(Cube(corners))
    }

    /// The cube with these corners, which moves have made of a solved cube.
    pub(super) fn from_reachable(corners: [Corner; MOVABLE]) -> Cube {
        Cube(corners)
    }

    /// The cube with these stickers, if its DBL corner is at home and it can be solved.
    pub fn from_home_facelets(facelets: &Facelets) -> Option<Cube> {
        let colours = corner_stickers().map(|stickers| stickers.map(|s| facelets.0[s]));
        let mut corners = Cube::SOLVED.0;
        for (corner, shown) in corners.iter_mut().zip(colours) {
            *corner = Corner::from_colours(shown)?;
        }
        Cube::from_corners(corners).filter(|_| colours[MOVABLE] == corner_faces(MOVABLE))
    }

    /// The cube with these [`Cube::permutation_rank`] and [`Cube::twist_rank`], taken modulo
    /// their ranges.
    pub fn from_ranks(permutation: usize, twist: usize) -> Cube {
        let mut corners = Cube::SOLVED.0;
        let mut block = PERMUTATIONS;
        for position in 0..MOVABLE {
            let choice = permutation % block / (block / (MOVABLE - position));
            corners[position..=position + choice].rotate_right(1);
            block /= MOVABLE - position;
        }
        let (mut digits, mut sum) = (twist, 0);
        for corner in &mut corners[..MOVABLE - 1] {
            corner.twist = (digits % 3) as u8;
            sum += corner.twist;
            digits /= 3;
        }
        corners[MOVABLE - 1].twist = (3 - sum % 3) % 3;
        Cube(corners)
    }

    /// A uniformly random state.
    pub fn random(rng: &mut impl Rng) -> Cube {
        Cube::from_ranks(rng.random_range(0..PERMUTATIONS), rng.random_range(0..TWISTS))
    }

    /// What each position holds, in the order URF, UFL, ULB, UBR, DRB, DFR, DLF.
    pub fn corners(&self) -> &[Corner; MOVABLE] {
        &self.0
    }

    /// The arrangement's place in lexicographic order; 0 when every piece is at home.
    pub fn permutation_rank(&self) -> usize {
        // A nibble for each piece counts the smaller pieces that have not been placed yet.
        let mut smaller = 0x654_3210_u32;
        (0..MOVABLE).fold(0, |rank, position| {
            let shift = 4 * self.0[position].piece;
            let choice = smaller >> shift & 0xf;
            smaller = smaller.wrapping_sub(0x1111_1110 << shift);
            rank * (MOVABLE - position) + choice as usize
        })
    }

    /// The first six twists as a base-3 number, with URF's as the lowest digit.
    pub fn twist_rank(&self) -> usize {
        let twists = self.0[..MOVABLE - 1].iter().rev();
        twists.fold(0, |rank, corner| 3 * rank + usize::from(corner.twist))
    }

    /// The stickers of this cube.
    pub fn facelets(&self) -> Facelets {
        let mut facelets = Facelets::solved();
        for (corner, stickers) in self.0.iter().zip(corner_stickers()) {
            for (&sticker, colour) in stickers.iter().zip(corner.colours()) {
                facelets.0[sticker] = colour;
            }
        }
        facelets
    }

    /// The state reached from this one by the moves that make `other` from the solved cube.
    pub fn then(&self, other: &Cube) -> Cube {
        Cube(other.0.map(|step| {
            let source = self.0[usize::from(step.piece)];
            Corner { piece: source.piece, twist: (source.twist + step.twist) % 3 }
        }))
    }

    /// The state that undoes this one.
    pub fn inverse(&self) -> Cube {
        let mut corners = self.0;
        for (position, corner) in (0..).zip(self.0) {
            corners[usize::from(corner.piece)] =
                Corner { piece: position, twist: (3 - corner.twist) % 3 };
        }
        Cube(corners)
    }

    /// The state after one turn.
    pub fn turned(&self, turn: Turn) -> Cube {
        static TURNS: LazyLock<[Cube; 9]> = LazyLock::new(|| {
            Turn::ALL.map(|turn| {
                let facelets = Facelets::solved().turned(turn.face(), turn.quarters());
                Cube::from_home_facelets(&facelets).expect("U, R and F leave DBL at home")
            })
        });
        self.then(&TURNS[turn.index()])
    }

    /// The state after a sequence of turns.
    pub fn after(&self, turns: &[Turn]) -> Cube {
        turns.iter().fold(*self, |cube, &turn| cube.turned(turn))
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, seq::IndexedRandom};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn pieces_and_stickers_move_alike() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let (mut cube, mut facelets) = (Cube::SOLVED, Facelets::solved());
        for _ in 0..1000 {
            let turn = *Turn::ALL.choose(&mut rng).unwrap();
            cube = cube.turned(turn);
            facelets = facelets.turned(turn.face(), turn.quarters());
            assert_eq!(cube.facelets(), facelets);
            assert_eq!(Cube::from_home_facelets(&facelets), Some(cube));
            assert_eq!(cube.then(&cube.inverse()), Cube::SOLVED);
            assert_eq!(cube.turned(turn).turned(turn.inverse()), cube);
        }
    }

    #[test]
    fn ranks_name_each_state_once() {
        assert_eq!(Cube::from_ranks(0, 0), Cube::SOLVED);
        for permutation in 0..PERMUTATIONS {
            let twist = permutation % TWISTS;
            let cube = Cube::from_ranks(permutation, twist);
            assert_eq!(Cube::from_corners(*cube.corners()), Some(cube));
            assert_eq!(cube.permutation_rank(), permutation);
            assert_eq!(cube.twist_rank(), twist);
        }
    }
}
