//! Cubes given as stickers, in any six letters and held any way.
//!
//! A point's colour spells out all the paints on its piece, starting with its own. That tells the
//! two wings of an edge apart, as they are mirror images.

use itertools::Itertools;

use super::geometry::{Cube, Piece};
use crate::cube::Face;
use crate::group::algebra::Colour;
use crate::group::error::{Result, malformed};
use crate::group::puzzle::State;
use crate::notation::is_spacing;

/// One of the six paints.
type Paint = usize;
/// The paint of each face.
type Scheme = [Paint];

/// Colours are written in this base, lowest digit first, with paints as the digits from 1.
const BASE: usize = Face::ALL.len() + 1;

fn paint_of(colour: Colour) -> Paint {
    usize::from(colour) % BASE - 1
}

impl Cube {
    pub fn solved(&self) -> State {
        let goal = self.painted(&Face::ALL.map(|face| face as Paint));
        State { colours: goal.clone(), goal }
    }

    /// Reads stickers face by face in URFDLB order, each face row by row.
    pub fn read(&self, text: &str) -> Result<State> {
        let letters =
            text.chars().filter(|&c| !is_spacing(c)).map(|c| c.to_ascii_uppercase()).collect_vec();
        let (size, area) = (self.size, self.size * self.size);
        if letters.len() != self.stickers.len() {
            let (wanted, given) = (self.stickers.len(), letters.len());
            return Err(malformed(format_args!(
                "a {size}x{size}x{size} cube has {wanted} stickers, not {given}"
            )));
        }
        let counts = letters.iter().copied().sorted().dedup_with_count().collect_vec();
        let mut wrong = counts.iter().filter(|&&(count, _)| count != area).peekable();
        if wrong.peek().is_some() {
            let wrong =
                wrong.take(8).map(|(count, letter)| format!("{count} of {letter}")).join(" and ");
            return Err(malformed(format_args!(
                "each of six colours needs {area} stickers, but there are {wrong}"
            )));
        }
        let letter_at = |point: usize| {
            let sticker = self.stickers[point];
            letters[sticker.face as usize * area + sticker.row * size + sticker.column]
        };
        let paint = |point| counts.partition_point(|&(_, letter)| letter < letter_at(point));
        let state = self.aim(self.colours(0..self.layout.slots(), paint));

        let mut real = [false; BASE.pow(3)];
        state.goal.iter().for_each(|&colour| real[usize::from(colour)] = true);
        if let Some(point) = state.colours.iter().position(|&colour| !real[usize::from(colour)]) {
            let slot = self.layout.slot_of(point);
            let (name, shown) =
                (self.name(slot), self.layout.points_of(slot).map(letter_at).join(""));
            return Err(malformed(format_args!(
                "the piece at {name} shows {shown}, which is mirrored or no piece of this cube; \
                 faces go in URFDLB order, each row by row"
            )));
        }
        Ok(state)
    }

    /// Gives `colours` a goal: of the schemes that fit its corners, the one that it is nearest to.
    pub fn aim(&self, colours: Vec<Colour>) -> State {
        let mut agreement = [[0; 6]; 6];
        for (point, sticker) in self.stickers.iter().enumerate() {
            agreement[sticker.face as usize][paint_of(colours[point])] +=
                self.weight(self.layout.slot_of(point));
        }
        let agreeing = |scheme: &Vec<Paint>| -> usize {
            agreement.iter().zip(scheme).map(|(face, &paint)| face[paint]).sum()
        };
        let nearest = self.schemes(&colours).into_iter().max_by_key(agreeing);
        let goal = self.painted(&nearest.expect("some scheme fits best"));
        State { colours, goal }
    }

    /// The solved cube, held in each way.
    pub fn every_way_up(&self, goal: &[Colour]) -> Vec<Vec<Colour>> {
        self.schemes(goal).iter().map(|scheme| self.painted(scheme)).collect()
    }

    /// The schemes that account for the most corners. For a real cube, they are one held every way.
    fn schemes(&self, colours: &[Colour]) -> Vec<Vec<Paint>> {
        let is_corner = |&slot: &usize| self.piece(slot) == Piece::Corner;
        let corners = (0..self.layout.slots()).filter(is_corner).collect_vec();
        let fit = |scheme: &Vec<Paint>| {
            let paint = |point: usize| scheme[self.stickers[point].face as usize];
            let real = self.colours(corners.iter().copied(), paint);
            let shown = corners.iter().map(|&slot| colours[self.layout.first(slot)]);
            shown.filter(|colour| real.contains(colour)).count()
        };
        (0..6).permutations(6).max_set_by_key(fit)
    }

    /// How much a slot has to say about which way up the cube is.
    fn weight(&self, slot: usize) -> usize {
        match self.piece(slot) {
            Piece::FixedCentre => self.size,
            // No move of a 2x2x2's search shifts this corner.
            Piece::Corner if self.size == 2 && self.name(slot) == "DBL" => self.stickers.len(),
            _ => 1,
        }
    }

    fn painted(&self, scheme: &Scheme) -> Vec<Colour> {
        self.colours(0..self.layout.slots(), |point| scheme[self.stickers[point].face as usize])
    }

    fn colours(
        &self,
        slots: impl Iterator<Item = usize>,
        paint: impl Fn(usize) -> Paint,
    ) -> Vec<Colour> {
        let mut colours = Vec::new();
        for points in slots.map(|slot| self.layout.points_of(slot)) {
            for start in points.clone() {
                let around = (start..points.end).chain(points.start..start);
                colours
                    .push(around.rev().fold(0, |colour, point| colour * BASE + paint(point) + 1)
                        as Colour);
            }
        }
        colours
    }
}
