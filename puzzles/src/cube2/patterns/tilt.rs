//! Tilting: the same cube, seen with R on top.
//!
//! A third of a turn about the diagonal through DBL takes R to U, F to R and U to F. Renaming the
//! colours likewise gives a cube that is exactly as far from solved, so one table serves three axes.

use crate::cube2::{Corner, Cube, Face, corner_faces};

/// Bits 0, 1 and 2 are set for a piece with a D, L and B sticker. A tilt rotates them to the right.
pub fn sides(piece: u8) -> u8 {
    let faces = corner_faces(piece.into()).map(|face| face as u8);
    faces.iter().map(|face| (face / 3) << (face % 3)).sum()
}

fn tilt_face(face: Face) -> Face {
    let index = face as usize;
    Face::ALL[index / 3 * 3 + (index + 2) % 3]
}

/// Where a tilt takes the corner at `position`, and what it then looks like.
pub fn tilt_corner(position: usize, corner: Corner) -> (usize, Corner) {
    let read = |faces| Corner::from_colours(faces).expect("a tilt takes corners to corners");
    let destination = read(corner_faces(position).map(tilt_face));
    let mut colours = corner.colours().map(tilt_face);
    colours.rotate_left(destination.twist.into());
    (destination.piece.into(), read(colours))
}

/// The whole cube after a tilt.
pub fn tilted(cube: &Cube) -> Cube {
    let mut corners = *cube.corners();
    for (position, &corner) in cube.corners().iter().enumerate() {
        let (destination, corner) = tilt_corner(position, corner);
        corners[destination] = corner;
    }
    Cube::from_corners(corners).expect("a tilt keeps a cube solvable")
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::cube2::Turn;

    #[test]
    fn a_tilt_renames_turns_and_keeps_the_goal() {
        assert_eq!(tilted(&Cube::SOLVED), Cube::SOLVED);
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for turn in Turn::ALL.repeat(20) {
            let cube = Cube::random(&mut rng);
            let renamed = Turn::new(tilt_face(turn.face()), turn.quarters()).unwrap();
            assert_eq!(tilted(&cube.turned(turn)), tilted(&cube).turned(renamed));
        }
    }
}
