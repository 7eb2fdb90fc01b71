//! The 24 ways to hold a cube, and a cube in its owner's colours.

use std::{array, sync::LazyLock};

use super::facelets::Facelets;
use super::geometry::{Face, STICKERS, corner_stickers, sticker_sources};
use super::pieces::{Cube, MOVABLE};
use super::text::{CubeParser, Form};
use crate::model::cube::hold::{ROTATIONS, Scheme};
use crate::model::cube::scheme;
use crate::model::{Error, FaceOrder};

/// The label of each sticker, in URFDLB order.
pub(super) type StickerLabels = [u8; STICKERS];

/// What a user calls the six colours, as capital letters or digits. They are listed by the face
/// that each will fill, in URFDLB order, if the DBL corner stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Labels(pub(super) [u8; 6]);

impl Labels {
    /// Each colour named after its face.
    pub const FACES: Labels = Labels(*b"URFDLB");

    /// The face that the colour with this label will fill.
    pub fn face_of(self, label: u8) -> Option<Face> {
        let position = self.0.iter().position(|&own| own == label)?;
        Some(Face::ALL[position])
    }

    /// The labels as a cube of any size has them.
    pub fn scheme(self) -> Scheme {
        self.0.map(char::from)
    }
}

/// A cube as someone holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    /// The state, with the colours renamed so that the DBL corner is at home.
    pub cube: Cube,
    /// What the colours were called before.
    pub labels: Labels,
}

impl From<Cube> for Held {
    fn from(cube: Cube) -> Held {
        let labels = Labels::FACES;
        Held { cube, labels }
    }
}

impl Facelets {
    /// The cube with these stickers, however it is held, or why no turns can solve it.
    pub fn held(&self) -> Result<Held, Error> {
        let with_cause =
            || CubeParser::new(Form::Stickers, FaceOrder::default()).parse(&self.to_string());
        identify(&self.0.map(|face| Labels::FACES.0[face as usize])).map_or_else(with_cause, Ok)
    }
}

pub(super) fn scheme_of(stickers: &StickerLabels) -> Option<Labels> {
    let corners = corner_stickers().map(|corner| corner.map(|sticker| stickers[sticker]));
    scheme::from_corners(&corners, corners[MOVABLE]).map(Labels)
}

/// The cube with these stickers, if there is one that can be solved.
pub(super) fn identify(stickers: &StickerLabels) -> Option<Held> {
    let labels = scheme_of(stickers)?;
    let mut facelets = Facelets::solved();
    for (face, &label) in facelets.0.iter_mut().zip(stickers) {
        *face = labels.face_of(label)?;
    }
    Some(Held { cube: Cube::from_home_facelets(&facelets)?, labels })
}

/// A rotation of the whole cube.
pub(super) struct Rotation {
    /// For each sticker, the place it comes from.
    pub sources: [usize; STICKERS],
}

/// For each sticker, the place it comes from when the whole cube turns with `face`.
pub(super) fn rotation_sources(face: Face, quarters: usize) -> [usize; STICKERS] {
    let near = sticker_sources(face, quarters);
    sticker_sources(face.opposite(), 4 - quarters % 4).map(|source| near[source])
}

/// Every rotation.
pub(super) fn rotations() -> &'static [Rotation] {
    static ALL: LazyLock<[Rotation; 24]> = LazyLock::new(|| {
        let then = |sources: [usize; STICKERS], name: &str| {
            let (axis, suffix) = name.split_at(1);
            let face = match axis {
                "x" => Face::R,
                "y" => Face::U,
                _ => Face::F,
            };
            let quarters = if suffix == "'" { 3 } else { suffix.parse().unwrap_or(1) };
            rotation_sources(face, quarters).map(|source| sources[source])
        };
        let still = array::from_fn(|sticker| sticker);
        ROTATIONS.map(|names| Rotation { sources: names.split_whitespace().fold(still, then) })
    });
    &*ALL
}
