//! How a cube is held, and what its owner calls its colours.
//!
//! A [`State`] names each colour after the face that it will fill. A [`Scheme`] keeps the names
//! that the colours had before.

use itertools::Itertools;

use super::face::Face;
use super::text::{FaceOrder, Written};
use crate::model::algebra::Colour;
use crate::model::{Puzzle, State};

/// The owner's label for the colour that each face will have, in URFDLB order.
pub type Scheme = [char; 6];

/// Each colour named after its face.
pub const FACE_LETTERS: Scheme = ['U', 'R', 'F', 'D', 'L', 'B'];
/// The initials of the usual colours, with white up and green in front.
pub const COLOUR_INITIALS: Scheme = ['W', 'R', 'G', 'Y', 'O', 'B'];

/// The 24 rotations of a cube, the shortest first.
pub const ROTATIONS: [&str; 24] = [
    "", "x", "x'", "x2", "y", "y'", "y2", "z", "z'", "z2", "x y", "x y'", "x y2", "x z", "x z'",
    "x z2", "x' y", "x' y'", "x' z", "x' z'", "x2 y", "x2 y'", "x2 z", "x2 z'",
];

/// The face that the colour with this label will fill.
pub fn face_of(scheme: Scheme, label: char) -> Option<Face> {
    scheme.iter().position(|&own| own == label).map(|index| Face::ALL[index])
}

/// For each face, the face that has the same colour on a cube with white up and green in front.
/// Labels that name no colours are taken to be in those places.
pub fn standard_colours(scheme: Scheme) -> [Face; 6] {
    let named_as_in = |names| scheme.iter().filter_map(|&own| face_of(names, own)).collect_array();
    named_as_in(FACE_LETTERS).or_else(|| named_as_in(COLOUR_INITIALS)).unwrap_or(Face::ALL)
}

/// Whether the labels are [`COLOUR_INITIALS`], placed as on the usual cube in some hold.
pub fn has_usual_colours(scheme: Scheme) -> bool {
    Face::holds().any(|hold| hold.map(|face| COLOUR_INITIALS[face as usize]) == scheme)
}

impl Puzzle {
    /// What `text`, from which `state` was read, calls the colours of a cube.
    pub fn scheme_of(&self, text: &str, order: FaceOrder, state: &State) -> Scheme {
        let Some(cube) = self.cube() else { return FACE_LETTERS };
        let faces = self.faces_of(&state.colours);
        let fitting = |labels: Vec<char>| {
            let mut scheme = FACE_LETTERS;
            faces.iter().zip(&labels).for_each(|(&face, &label)| scheme[face as usize] = label);
            faces.iter().map(|&face| scheme[face as usize]).eq(labels).then_some(scheme)
        };
        let by_moves = self.played(text, &self.start.colours).ok();
        (by_moves.and_then(|colours| fitting(cube.letters(&colours).chars().collect())))
            .or_else(|| {
                fitting(cube.fill_in(Written::read(text, cube.size).ok()?.arranged(order)).ok()?)
            })
            .unwrap_or(FACE_LETTERS)
    }

    /// A cube's stickers in URFDLB order, each as the face that its colour will fill.
    pub fn faces(&self, state: &State) -> Vec<Face> {
        self.faces_of(&state.colours)
    }

    /// The cube with these stickers, which are in URFDLB order. If they are too few or too many,
    /// [`Puzzle::owns`] refuses the state.
    pub fn with_faces(&self, faces: &[Face]) -> State {
        match self.cube().filter(|cube| cube.stickers.len() == faces.len()) {
            Some(cube) => {
                let colours = cube.colours(|point| faces[cube.stickers[point].index]);
                State::new(colours, self.start.goal.clone())
            }
            None => State::new(Vec::new(), Vec::new()),
        }
    }

    pub(in crate::model) fn faces_of(&self, colours: &[Colour]) -> Vec<Face> {
        let letters = self.cube().map(|cube| cube.letters(colours)).unwrap_or_default();
        letters.chars().flat_map(Face::lettered).collect()
    }
}
