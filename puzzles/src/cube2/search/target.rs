//! Where a solution should end: a pattern of stickers, a face or a layer.

use std::array;

use itertools::Itertools;

use crate::cube2::hold::rotations;
use crate::cube2::{
    CORNERS, Corner, Cube, Face, Facelets, MOVABLE, STICKERS, corner_faces, corner_stickers,
};
use crate::model::Drawing;

/// The colours that some stickers must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Mask([Option<Face>; STICKERS]);

impl Mask {
    fn allows(&self, position: usize, colours: [Face; 3]) -> bool {
        let wanted = corner_stickers()[position].map(|sticker| self.0[sticker]);
        (wanted.into_iter().zip(colours)).all(|(want, colour)| want.is_none_or(|w| w == colour))
    }

    /// Visits the matching states until `visit` returns true, and says whether it did.
    fn any_state(&self, visit: &mut impl FnMut(Cube) -> bool) -> bool {
        let corners = (0..MOVABLE as u8).cartesian_product(0..3);
        let corners = corners.map(|(piece, twist)| Corner { piece, twist });
        let options: [Vec<Corner>; MOVABLE] = array::from_fn(|position| {
            let fitting = corners.clone().filter(|c| self.allows(position, c.colours()));
            fitting.collect()
        });
        let mut corners = *Cube::SOLVED.corners();
        self.allows(MOVABLE, corner_faces(MOVABLE)) && place(&options, 0, &mut corners, visit)
    }
}

fn place(
    options: &[Vec<Corner>; MOVABLE],
    position: usize,
    corners: &mut [Corner; MOVABLE],
    visit: &mut impl FnMut(Cube) -> bool,
) -> bool {
    let Some(choices) = options.get(position) else {
        return Cube::from_corners(*corners).is_some_and(visit);
    };
    choices.iter().any(|&corner| {
        corners[position] = corner;
        corners[..position].iter().all(|c| c.piece != corner.piece)
            && place(options, position + 1, corners, visit)
    })
}

/// The states that count as arriving.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// Each with the rotation that must follow for the cube to look as was asked.
    masks: Vec<(Mask, &'static str)>,
}

impl Target {
    fn any_of(masks: impl IntoIterator<Item = Mask>) -> Target {
        let masks = masks.into_iter().unique().map(|mask| (mask, "")).collect();
        Target { masks }
    }

    /// The solved cube.
    pub fn solved() -> Target {
        Target::any_of([Mask(Facelets::solved().0.map(Some))])
    }

    /// Any face in any one colour.
    pub fn face() -> Target {
        let pairs = (0..Face::ALL.len()).cartesian_product(Face::ALL);
        Target::any_of(pairs.map(|(face, colour)| {
            Mask(array::from_fn(|sticker| (sticker / 4 == face).then_some(colour)))
        }))
    }

    /// Any layer solved in itself: a face in one colour, with its sides matching.
    pub fn layer() -> Target {
        let pairs = rotations().iter().cartesian_product(Face::ALL);
        Target::any_of(pairs.map(|(rotation, face)| {
            let layer = (0..CORNERS).filter(|&corner| corner_faces(corner).contains(&face));
            let mut mask = Mask([None; STICKERS]);
            for sticker in layer.flat_map(|corner| corner_stickers()[corner]) {
                mask.0[sticker] = Some(Face::ALL[rotation.sources[sticker] / 4]);
            }
            mask
        }))
    }

    /// A pattern just as drawn, or in any hold if the fixed DBL corner rules that out. `None` if no
    /// state shows it.
    pub fn drawn(drawings: &[Drawing]) -> Option<Target> {
        let mask = |drawing: &Drawing| {
            let mask = Mask(drawing.stickers[..].try_into().ok()?);
            mask.any_state(&mut |_| true).then_some((mask, drawing.rotation))
        };
        let masks = drawings.iter().filter_map(mask);
        let masks = masks.take_while_inclusive(|(_, rotation)| !rotation.is_empty()).collect_vec();
        (!masks.is_empty()).then_some(Target { masks })
    }

    /// The target's state, if it has just one.
    pub fn only_state(&self) -> Option<Cube> {
        let mut first = None;
        let mut differs = |cube| *first.get_or_insert(cube) != cube;
        let several = self.masks.iter().any(|(mask, _)| mask.any_state(&mut differs));
        first.filter(|_| !several)
    }

    /// `None` unless the cube has arrived; then the rotation, if any, that shows the pattern.
    pub fn arrival(&self, cube: &Cube) -> Option<&'static str> {
        let Facelets(colours) = cube.facelets();
        let matches =
            |mask: &Mask| (0..STICKERS).all(|s| mask.0[s].is_none_or(|c| c == colours[s]));
        let found = self.masks.iter().find(|(mask, _)| matches(mask));
        found.map(|&(_, rotation)| rotation)
    }

    pub(super) fn for_each_state(&self, visit: &mut impl FnMut(Cube)) {
        for (mask, _) in &self.masks {
            mask.any_state(&mut |cube| {
                visit(cube);
                false
            });
        }
    }
}
