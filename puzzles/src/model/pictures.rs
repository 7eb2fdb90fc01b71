//! A cube as its owner sees it, and its moves as other programs read them.

use super::algebra::{Colour, inverse};
use super::cube::face::Face;
use super::cube::hold::{Scheme, standard_colours};
use super::cube::text::looks_like_stickers_of;
use super::error::{Result, malformed};
use super::puzzle::Puzzle;
use super::state::State;

impl Puzzle {
    /// The stickers of a cube, and then after each of `moves`. They are in URFDLB order, each as
    /// the face that has its colour on a cube with white up and green in front.
    pub fn pictures(&self, state: &State, scheme: Scheme, moves: &str) -> Result<Vec<Vec<Face>>> {
        self.cube().ok_or_else(|| malformed("only a cube can be drawn"))?;
        self.owns(state)?;
        let paints = standard_colours(scheme);
        let painted = |colours: &[Colour]| {
            self.faces_of(colours).into_iter().map(|face| paints[face as usize]).collect()
        };
        let mut colours = state.colours.clone();
        let mut pictures = vec![painted(&colours)];
        for name in moves.split_whitespace() {
            colours = self.played(name, &colours)?;
            pictures.push(painted(&colours));
        }
        Ok(pictures)
    }

    /// `line` as plain turns of single layers, if it is a scramble.
    pub fn scramble_in(&self, line: &str) -> Option<String> {
        let is_stickers = self.cube_size().is_some_and(|size| looks_like_stickers_of(line, size));
        let turns = self.script.parse(line).ok().filter(|_| !is_stickers)?;
        Some(self.script.alphabet.spell(&self.script.alphabet.word(turns)))
    }

    /// The plain turns that undo a sequence.
    pub fn undoing(&self, moves: &str) -> Result<String> {
        let alphabet = &self.script.alphabet;
        Ok(alphabet.spell(&alphabet.word(inverse(&self.script.parse(moves)?))))
    }
}
