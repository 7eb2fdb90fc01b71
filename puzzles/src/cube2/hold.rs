//! The 24 ways to hold a cube, and a cube in its owner's colours.

use std::{array, sync::LazyLock};

use itertools::Itertools;

use super::facelets::Facelets;
use super::geometry::{Face, STICKERS, corner_stickers, sticker_sources};
use super::pieces::{Cube, MOVABLE};
use crate::model::cube::scheme;

/// The label of each sticker, in URFDLB order.
pub(super) type StickerLabels = [u8; STICKERS];

/// The initials of the usual colours in URFDLB order: white on top and green in front.
const COLOUR_INITIALS: [u8; 6] = *b"WRGYOB";

/// What a user calls the six colours, as capital letters or digits. They are listed by the face
/// that each will fill, in URFDLB order, if the DBL corner stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Labels(pub(super) [u8; 6]);

impl Labels {
    /// Each colour named after its face.
    pub const FACES: Labels = Labels(*b"URFDLB");
    /// The usual colours by their initials.
    pub const COLOURS: Labels = Labels(COLOUR_INITIALS);

    /// The face that the colour with this label will fill.
    pub fn face_of(self, label: u8) -> Option<Face> {
        let position = self.0.iter().position(|&own| own == label)?;
        Some(Face::ALL[position])
    }

    /// For each face, the face of a standard cube that has the same colour. Labels that name no
    /// colours are taken to be in their standard places.
    pub fn standard_colours(self) -> [Face; 6] {
        let named_as_in = |names: Labels| {
            let faces = self.0.iter().filter_map(|&label| names.face_of(label));
            faces.collect_array()
        };
        named_as_in(Labels::FACES).or_else(|| named_as_in(Labels::COLOURS)).unwrap_or(Face::ALL)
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
    /// At most two of x, y and z; empty for no rotation.
    pub name: String,
    /// For each sticker, the place it comes from.
    pub sources: [usize; STICKERS],
}

/// For each sticker, the place it comes from when the whole cube turns with `face`.
pub(super) fn rotation_sources(face: Face, quarters: usize) -> [usize; STICKERS] {
    let near = sticker_sources(face, quarters);
    sticker_sources(face.opposite(), 4 - quarters % 4).map(|source| near[source])
}

/// Every rotation, the shortest names first.
pub(super) fn rotations() -> &'static [Rotation] {
    static ALL: LazyLock<Vec<Rotation>> = LazyLock::new(|| {
        let axes = [("x", Face::R), ("y", Face::U), ("z", Face::F)];
        let amounts = [("", 1), ("'", 3), ("2", 2)];
        let mut all =
            vec![Rotation { name: String::new(), sources: array::from_fn(|sticker| sticker) }];
        let mut next = 0;
        while next < all.len() {
            for ((axis, face), (suffix, quarters)) in axes.into_iter().cartesian_product(amounts) {
                let sources = rotation_sources(face, quarters).map(|s| all[next].sources[s]);
                if all.iter().all(|known| known.sources != sources) {
                    let name = format!("{} {axis}{suffix}", all[next].name).trim().into();
                    all.push(Rotation { name, sources });
                }
            }
            next += 1;
        }
        all
    });
    &ALL
}
