//! A cube as its owner sees it, and its moves as other programs read them.

use itertools::Itertools;

use super::algebra::{Colour, inverse};
use super::cube::face::Face;
use super::cube::text::{FaceOrder, Written, looks_like_stickers_of};
use super::error::{Result, malformed};
use super::puzzle::Puzzle;

/// Labels that name the usual colours, in URFDLB order.
const NAMINGS: [&str; 2] = ["URFDLB", "WRGYOB"];

impl Puzzle {
    /// The stickers of the cube that `line` gives, and then after each of `moves`. They are in
    /// URFDLB order, each as the face that has its colour on a cube with white up and green in front.
    pub fn pictures(&self, line: &str, order: FaceOrder, moves: &str) -> Result<Vec<Vec<Face>>> {
        let cube = self.cube().ok_or_else(|| malformed("only a cube can be drawn"))?;
        let allowed = vec![true; self.script.action.generators()];
        let play =
            |text, colours: &[Colour]| self.script.play(text, colours, &allowed).map(|p| p.0);
        let faces = |colours: &[Colour]| {
            cube.letters(colours).chars().flat_map(Face::lettered).collect_vec()
        };

        let mut colours = self.read_line_in(line, order)?.colours;
        let labels = match self.scramble_in(line) {
            Some(_) => cube.letters(&play(line, &self.start.colours)?).chars().collect(),
            None => Written::read(line, cube.size)?.arranged(order),
        };
        let named =
            |naming: &&str| -> Option<Vec<_>> { labels.iter().map(|&l| naming.find(l)).collect() };
        // The model has renamed the colours for the way that the cube is held.
        let mut paints = Face::ALL;
        for (face, own) in
            faces(&colours).into_iter().zip(NAMINGS.iter().find_map(named).unwrap_or_default())
        {
            paints[face as usize] = Face::ALL[own];
        }
        let painted =
            |colours: &[Colour]| faces(colours).iter().map(|&face| paints[face as usize]).collect();
        let mut pictures = vec![painted(&colours)];
        for name in moves.split_whitespace() {
            colours = play(name, &colours)?;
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
