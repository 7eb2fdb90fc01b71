//! A cube's faces, as directions in space.

use std::{array, fmt};

/// x points right, y up and z at the viewer.
pub type Vector = [i8; 3];

/// A face of the cube, or the colour that it has when solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Face {
    /// Up.
    U,
    /// Right.
    R,
    /// Front.
    F,
    /// Down.
    D,
    /// Left.
    L,
    /// Back.
    B,
}

impl Face {
    /// Every face, in the order that stickers are numbered.
    pub const ALL: [Face; 6] = [Face::U, Face::R, Face::F, Face::D, Face::L, Face::B];

    /// The face on the other side of the cube.
    pub fn opposite(self) -> Face {
        Face::ALL[(self as usize + 3) % 6]
    }

    /// The face's letter.
    pub fn letter(self) -> char {
        char::from(b"URFDLB"[self as usize])
    }

    /// The face that follows this one and `next` clockwise round a corner, if they meet.
    pub(crate) fn third(self, next: Face) -> Option<Face> {
        let meets = dot(self.normal(), next.normal()) == 0;
        let normal = anticlockwise(next.normal(), self.normal());
        Face::ALL.into_iter().find(|face| meets && face.normal() == normal)
    }

    /// The 24 ways to hold a cube, each as the faces that are then at U, R, F, D, L and B.
    pub(crate) fn holds() -> impl Iterator<Item = [Face; 6]> {
        itertools::iproduct!(Face::ALL, Face::ALL).filter_map(|(up, right)| {
            let front = up.third(right)?;
            Some([up, right, front, up.opposite(), right.opposite(), front.opposite()])
        })
    }

    /// The face with this letter, in either case.
    pub(crate) fn lettered(letter: char) -> Option<Face> {
        Face::ALL.into_iter().find(|face| face.letter() == letter.to_ascii_uppercase())
    }

    pub(crate) fn normal(self) -> Vector {
        self.axes()[0]
    }

    /// The outward normal, then the directions of right and down in the net.
    pub(crate) fn axes(self) -> [Vector; 3] {
        match self {
            Face::U => [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
            Face::R => [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
            Face::F => [[0, 0, 1], [1, 0, 0], [0, -1, 0]],
            Face::D => [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
            Face::L => [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
            Face::B => [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

pub fn dot(a: Vector, b: Vector) -> i8 {
    (0..3).map(|k| a[k] * b[k]).sum()
}

/// Turns `v` a quarter anticlockwise, as seen from the tip of `axis`.
pub fn anticlockwise(axis: Vector, v: Vector) -> Vector {
    array::from_fn(|k| {
        let (i, j) = ((k + 1) % 3, (k + 2) % 3);
        axis[k] * dot(axis, v) + axis[i] * v[j] - axis[j] * v[i]
    })
}
