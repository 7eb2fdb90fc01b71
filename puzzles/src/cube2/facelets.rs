//! A cube as 24 coloured stickers.

use std::{array, fmt};

use super::geometry::{Face, STICKERS, sticker_sources};

/// The colour of each sticker: faces in URFDLB order, each row by row as drawn in the net.
///
/// Any colouring can be held here, possible or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facelets(pub [Face; STICKERS]);

impl Facelets {
    /// Every face in its own colour.
    pub fn solved() -> Facelets {
        Facelets(array::from_fn(|sticker| Face::ALL[sticker / 4]))
    }

    /// The stickers after `quarters` clockwise quarter turns of `face`.
    pub fn turned(&self, face: Face, quarters: usize) -> Facelets {
        Facelets(sticker_sources(face, quarters).map(|source| self.0[source]))
    }

    /// The stickers after the whole cube has turned with `face`: x follows R, y U and z F.
    pub fn rotated(&self, face: Face, quarters: usize) -> Facelets {
        self.turned(face, quarters).turned(face.opposite(), 4 - quarters % 4)
    }

    /// Whether each face has one colour.
    pub fn is_solved(&self) -> bool {
        self.0.chunks(4).all(|face| face == [face[0]; 4])
    }
}

impl fmt::Display for Facelets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|face| face.fmt(f))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn r_gives_the_published_stickers() {
        let turned = Facelets::solved().turned(Face::R, 1);
        assert_eq!(turned.to_string(), "UFUFRRRRFDFDDBDBLLLLUBUB");
    }

    #[test]
    fn a_rotated_cube_is_still_solved() {
        let rotated = Facelets::solved().rotated(Face::R, 1);
        assert_eq!(rotated.to_string(), "FFFFRRRRDDDDBBBBLLLLUUUU");
        assert!(rotated.is_solved());
    }
}
