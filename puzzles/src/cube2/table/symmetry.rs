//! The six symmetries that keep the DBL corner in place.

use std::array;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::cube2::{Corner, Cube, Face, MOVABLE, corner_faces};

/// Three rotations about the diagonal from DBL to URF, and three mirrors through it.
pub const SYMMETRIES: usize = 6;

/// A way of exchanging the faces U, R and F. It maps turns to turns, so it keeps every distance.
pub struct Symmetry {
    /// By position, piece and twist: where that corner goes, and what it becomes.
    images: [[[(usize, Corner); 3]; MOVABLE]; MOVABLE],
}

impl Symmetry {
    /// One of the symmetries. Number 0 changes nothing.
    pub fn numbered(number: usize) -> &'static Symmetry {
        static ALL: LazyLock<Vec<Symmetry>> = LazyLock::new(|| {
            let exchanges = Face::ALL.into_iter().take(3).permutations(3);
            exchanges.map(|faces| Symmetry::exchanging(&faces)).collect()
        });
        &ALL[number]
    }

    /// The symmetry that takes U, R and F to `faces`, both as places and as colours.
    fn exchanging(faces: &[Face]) -> Symmetry {
        let map = |face: Face| match faces.get(face as usize) {
            Some(&image) => image,
            None => faces[face.opposite() as usize].opposite(),
        };
        let image = |position: usize, corner: Corner| {
            let (places, colours) = (corner_faces(position).map(map), corner.colours().map(map));
            let shown_on = |face| places.iter().position(|&p| p == face).map(|k| colours[k]);
            (0..MOVABLE).find_map(|target| {
                let [a, b, c] = corner_faces(target).map(shown_on);
                Some((target, Corner::from_colours([a?, b?, c?])?))
            })
        };
        let images = array::from_fn(|position| {
            array::from_fn(|piece| {
                array::from_fn(|twist| {
                    let corner = Corner { piece: piece as u8, twist: twist as u8 };
                    image(position, corner).expect("a symmetry maps corners to corners")
                })
            })
        });
        Symmetry { images }
    }

    /// Where the corner at `position` goes, and what it becomes.
    pub fn image(&self, position: usize, corner: Corner) -> (usize, Corner) {
        self.images[position][usize::from(corner.piece)][usize::from(corner.twist)]
    }

    /// The position whose corner goes to `position`.
    pub fn source(&self, position: usize) -> usize {
        let goes_there = |from: &usize| self.images[*from][0][0].0 == position;
        (0..MOVABLE).find(goes_there).expect("a symmetry permutes the positions")
    }

    /// The cube as this symmetry shows it.
    pub fn apply(&self, cube: &Cube) -> Cube {
        let mut corners = *cube.corners();
        for (position, &corner) in cube.corners().iter().enumerate() {
            let (target, image) = self.image(position, corner);
            corners[target] = image;
        }
        Cube::from_corners(corners).expect("a symmetry keeps a cube solvable")
    }
}

/// Whether a position, or the piece that belongs there, is URF or diagonally across a face from it.
pub fn is_urf_tetrad(position: usize) -> bool {
    let far_faces = corner_faces(position).into_iter().filter(|&face| face > Face::F);
    far_faces.count() % 2 == 0
}
