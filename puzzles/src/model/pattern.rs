//! The state that a user asks to reach. On a cube, its colours are those colours.

use itertools::Itertools;

use super::algebra::Colour;
use super::cube::face::Face;
use super::cube::geometry::{Geometry, Piece};
use super::cube::hold::{
    COLOUR_INITIALS, FACE_LETTERS, ROTATIONS, Scheme, face_of, has_usual_colours, standard_colours,
};
use super::cube::text::{FaceOrder, WILDCARD, Written, looks_like_stickers_of};
use super::cube::{pattern, stickers::COLOURS};
use super::error::{Result, malformed};
use super::puzzle::Puzzle;
use super::state::State;

/// A state to reach, or on a cube some of its stickers.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// Of a cube. What it asks for depends on how each cube is held.
    Stickers(StickerPattern),
    /// Of any other puzzle.
    State(State),
}

/// A cube's stickers as they should end up, with `?` for those that do not matter.
#[derive(Clone, Debug)]
pub struct StickerPattern {
    /// For each of [`ROTATIONS`], the labels that it turns into the pattern.
    holds: Vec<Vec<char>>,
    /// The colours that the pattern itself gives the faces, if it shows them all.
    scheme: Option<Scheme>,
    /// Whether it was given as moves, which start with white up and green in front.
    is_by_moves: bool,
}

/// A pattern in one hold, and in the colours of one cube.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Drawing {
    /// The stickers in URFDLB order, each as the face that its colour would fill.
    pub stickers: Vec<Option<Face>>,
    /// The rotation after which they look as the user drew them.
    pub rotation: &'static str,
}

impl Drawing {
    /// How many of the drawn stickers differ from `faces`.
    pub fn differences(&self, faces: &[Face]) -> usize {
        let pairs = self.stickers.iter().zip(faces);
        pairs.filter(|(drawn, face)| drawn.is_some_and(|drawn| drawn != **face)).count()
    }

    /// Every sticker, unless some do not matter.
    pub fn complete(&self) -> Option<Vec<Face>> {
        self.stickers.iter().copied().collect()
    }
}

impl StickerPattern {
    /// Whether every sticker is given.
    pub fn is_complete(&self) -> bool {
        !self.holds[0].contains(&WILDCARD)
    }

    /// Whether one face is drawn, in one colour, and nothing else.
    pub fn is_one_face(&self) -> bool {
        let faces = self.holds[0].chunks(self.holds[0].len() / Face::ALL.len());
        let drawn = faces.filter(|face| face.iter().any(|&label| label != WILDCARD));
        drawn.exactly_one().is_ok_and(|face| face.iter().all_equal())
    }

    /// The pattern in each hold, as drawn first, for a cube whose colours have the labels `own`.
    pub fn drawings(&self, own: Scheme) -> Result<Vec<Drawing>> {
        let is_named_by_face = own.iter().all(|label| FACE_LETTERS.contains(label));
        let initials = standard_colours(own).map(|face| COLOUR_INITIALS[face as usize]);
        let from_white_up = standard_colours(own).map(Face::letter);
        let readings = [
            (self.is_by_moves && has_usual_colours(own)).then_some(from_white_up),
            Some(own),
            is_named_by_face.then_some(initials),
            Some(FACE_LETTERS),
            self.scheme,
        ];
        let foreign = |scheme: &Scheme| {
            self.holds[0].iter().find(|&label| *label != WILDCARD && !scheme.contains(label))
        };
        let scheme = readings.into_iter().flatten().find(|s| foreign(s).is_none()).unwrap_or(own);
        if let Some(label) = foreign(&scheme) {
            let cause = format!("the pattern has the colour {label}, and the cube has not");
            return Err(malformed(cause));
        }
        let drawing = |(labels, rotation): (&Vec<char>, _)| Drawing {
            stickers: labels.iter().map(|&label| face_of(scheme, label)).collect(),
            rotation,
        };
        let drawings = self.holds.iter().zip(ROTATIONS).map(drawing);
        Ok(drawings.unique_by(|drawing| drawing.stickers.clone()).collect())
    }
}

impl Puzzle {
    /// Reads the state that some moves make of a solved puzzle, or a cube's stickers with `?` for
    /// those that do not matter.
    pub fn pattern(&self, text: &str, order: FaceOrder) -> Result<Pattern> {
        let Some(cube) = self.cube() else {
            let solved = State::new(self.start.goal.clone(), self.start.goal.clone());
            return self.after(&solved, text).map(Pattern::State);
        };
        let (labels, scheme, is_by_moves) = if text.contains(WILDCARD) {
            let labels = Written::read(text, cube.size)?.arranged(order);
            let centres = centres(cube, &labels);
            (labels, centres, false)
        } else {
            // Nobody means `UUUU` as four turns.
            let is_face = |word: &str| word.len() == cube.size.pow(2) && word.chars().all_equal();
            let state = match text.split_whitespace().any(is_face) {
                true => self.with_stickers(text, order)?,
                false => self.read_line_in(text, order)?,
            };
            let scheme = self.scheme_of(text, order, &state);
            let labels = self.faces(&state).iter().map(|&face| scheme[face as usize]).collect();
            let is_by_moves = !looks_like_stickers_of(text, cube.size)
                && self.after(&self.start, text).is_ok_and(|made| made == state);
            (labels, Some(scheme), is_by_moves)
        };
        let before = |rotation: &&str| {
            let (mut before, index) = (labels.clone(), |point: usize| cube.stickers[point].index);
            for (point, &source) in self.perm(rotation)?.0.iter().enumerate() {
                before[index(source.into())] = labels[index(point)];
            }
            Ok(before)
        };
        let holds = ROTATIONS.iter().map(before).collect::<Result<_>>()?;
        Ok(Pattern::Stickers(StickerPattern { holds, scheme, is_by_moves }))
    }

    /// The puzzle whose goal is a pattern as it is drawn, for a cube held as it starts.
    #[cfg(test)]
    pub(crate) fn aimed_at(&self, text: &str, order: FaceOrder) -> Result<Puzzle> {
        match self.pattern(text, order)? {
            Pattern::Stickers(it) => self.aimed_at_drawing(&it.drawings(FACE_LETTERS)?[0]),
            Pattern::State(state) => self.aimed_at_state(&state),
        }
    }

    /// The puzzle whose goal is this state of it.
    pub fn aimed_at_state(&self, state: &State) -> Result<Puzzle> {
        self.owns(state)?;
        let mut puzzle = self.clone();
        puzzle.goal.colours = state.colours.clone();
        Ok(puzzle)
    }

    /// The cube whose goal is a drawing, in just that hold and those colours.
    pub fn aimed_at_drawing(&self, drawing: &Drawing) -> Result<Puzzle> {
        let cube = self.cube().filter(|cube| cube.stickers.len() == drawing.stickers.len());
        let cube = cube.ok_or_else(|| malformed("the pattern is one of another puzzle"))?;
        let (goal, mask) = match drawing.complete() {
            // A goal with a mask is not recoloured.
            Some(faces) => (self.with_faces(&faces).colours, (0..COLOURS as Colour).collect()),
            None => pattern::goal(cube, &drawing.stickers, self.moves_centres())?,
        };
        let mut puzzle = self.clone();
        (puzzle.goal.colours, puzzle.mask) = (goal, Some(mask));
        Ok(puzzle)
    }

    /// Those drawings that agree with whatever fixes the hold: the centres, or an even cube's DBL
    /// corner, as far as the moves leave them in place.
    pub fn in_possible_holds(&self, mut drawings: Vec<Drawing>) -> Vec<Drawing> {
        if let Some(cube) = self.cube() {
            let centres = cube.slots_of(Piece::FixedCentre).map(|slot| cube.layout.first(slot));
            let anchors = centres.chain(cube.anchors.iter().copied());
            for point in anchors.filter(|&point| !self.moves_point(point)) {
                let sticker = cube.stickers[point];
                drawings.retain(|it| it.stickers[sticker.index].is_none_or(|f| f == sticker.face));
            }
        }
        drawings
    }

    fn moves_centres(&self) -> bool {
        self.cube().is_some_and(|cube| {
            cube.slots_of(Piece::FixedCentre).any(|slot| self.moves_point(cube.layout.first(slot)))
        })
    }

    fn moves_point(&self, point: usize) -> bool {
        let cycles = (0..self.action.generators()).flat_map(|index| self.action.cycles(index));
        cycles.flatten().any(|&moved| usize::from(moved) == point)
    }
}

/// The labels of the six centres, if they are drawn and all differ.
fn centres(cube: &Geometry, labels: &[char]) -> Option<Scheme> {
    let centres = cube.slots_of(Piece::FixedCentre).map(|slot| labels[cube.of(slot)[0].index]);
    centres.filter(|&label| label != WILDCARD).unique().collect_array()
}
