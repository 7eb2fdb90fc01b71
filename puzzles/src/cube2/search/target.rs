//! Where a solution should end: a pattern of stickers, a face or a layer.

use std::array;

use itertools::Itertools;

use crate::cube2::hold::rotations;
use crate::cube2::text::{StickerLabels, WILDCARD, identify, looks_like_stickers, read_labels};
use crate::cube2::{
    CORNERS, Corner, Cube, CubeParser, Face, FaceOrder, Facelets, Form, Labels, MOVABLE,
    ParseCubeError, STICKERS, corner_faces, corner_stickers,
};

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

/// Why a pattern is no target for some cube.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// The pattern and the cube name their colours differently.
    #[error("the pattern has the colour {0}, and the cube has not")]
    ForeignColour(char),
    /// No turns could make the pattern.
    #[error("no state of this cube shows the pattern, however it is held")]
    Impossible,
}

/// Stickers as a user wants them to end up, with `?` for those that do not matter.
#[derive(Clone, Debug)]
pub struct Pattern(StickerLabels);

impl Pattern {
    /// Reads a pattern, or any cube: as stickers, or as the moves that make it.
    pub fn parse(text: &str, order: FaceOrder) -> Result<Pattern, ParseCubeError> {
        if text.contains(char::from(WILDCARD)) {
            return Ok(Pattern(read_labels(text, order)?));
        }
        // Nobody means `UUUU` as four turns.
        let names_a_face = |word: &str| word.len() == 4 && word.chars().all_equal();
        let form = match looks_like_stickers(text) || text.split_whitespace().any(names_a_face) {
            true => Form::Stickers,
            false => Form::Either,
        };
        let held = CubeParser::new(form, order).parse(text)?;
        let Facelets(faces) = held.cube.facelets();
        Ok(Pattern(faces.map(|face| held.labels.0[face as usize])))
    }

    /// Whether every sticker is given.
    pub fn is_complete(&self) -> bool {
        !self.0.contains(&WILDCARD)
    }

    /// Whether one face is drawn, in one colour, and nothing else.
    pub fn is_one_face(&self) -> bool {
        let drawn = self.0.chunks(4).filter(|face| face.iter().any(|&label| label != WILDCARD));
        drawn.exactly_one().is_ok_and(|face| face.iter().all_equal())
    }

    /// The target for a cube whose colours have these labels: the pattern just as drawn, or in any
    /// hold if the fixed DBL corner rules that out.
    pub fn target(&self, labels: Labels) -> Result<Target, PatternError> {
        let Mask(colours) = self.in_colours_of(labels)?;
        let mut masks = Vec::new();
        for rotation in rotations() {
            let mut mask = Mask([None; STICKERS]);
            for (&source, colour) in rotation.sources.iter().zip(colours) {
                mask.0[source] = colour;
            }
            if mask.any_state(&mut |_| true) {
                masks.push((mask, rotation.name.as_str()));
                if rotation.name.is_empty() {
                    break;
                }
            }
        }
        match masks.is_empty() {
            true => Err(PatternError::Impossible),
            false => Ok(Target { masks }),
        }
    }

    fn in_colours_of(&self, own: Labels) -> Result<Mask, PatternError> {
        let named_by_face = own.0.iter().all(|&l| Labels::FACES.face_of(l).is_some());
        let by_initials = own.standard_colours().map(|f| Labels::COLOURS.0[f as usize]);
        let readings = [
            Some(own),
            named_by_face.then_some(Labels(by_initials)),
            Some(Labels::FACES),
            identify(&self.0).map(|held| held.labels),
        ];
        let foreign = |labels: Labels| {
            let mut used = self.0.into_iter().filter(|&label| label != WILDCARD);
            used.find(|&label| labels.face_of(label).is_none())
        };
        let fitting = readings.into_iter().flatten().find(|&l| foreign(l).is_none());
        let labels = fitting.unwrap_or(own);
        match foreign(labels) {
            Some(label) => Err(PatternError::ForeignColour(label.into())),
            None => Ok(Mask(self.0.map(|label| labels.face_of(label)))),
        }
    }
}
