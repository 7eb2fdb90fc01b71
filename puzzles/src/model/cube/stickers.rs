//! Cubes given as stickers, in any six letters and held any way.
//!
//! A point's colour spells out all the paints on its piece, starting with its own. That tells the
//! two wings of an edge apart, as they are mirror images.

use std::array;

use itertools::Itertools;

use super::cubies;
use super::face::Face;
use super::geometry::{Geometry, Piece};
use super::scheme;
use super::text::{FaceOrder, Written};
use crate::model::algebra::Colour;
use crate::model::error::{Error, ErrorKind, Result, unsolvable};
use crate::model::state::State;

/// Colours are written in this base, lowest digit first, with paints as the digits from 1.
const BASE: usize = Face::ALL.len() + 1;

pub const COLOURS: usize = BASE.pow(3);

/// The face whose paint a point shows.
fn paint_of(colour: Colour) -> Face {
    Face::ALL[usize::from(colour) % BASE - 1]
}

impl Geometry {
    /// Reads stickers or a net. The faces come in `order`, unless the text says otherwise.
    pub(crate) fn read(&self, text: &str, order: FaceOrder) -> Result<State> {
        let written = Written::read(text, self.size)?;
        let labels = self.fill_in(written.arranged(order))?;
        self.identify(&labels).ok_or_else(|| {
            let fault = self.diagnose(&labels).unwrap_or_else(|| {
                unsolvable("the centres do not fit the corners' colours, so some are swapped")
            });
            self.with_causes(fault, &written, order)
        })
    }

    /// Whether turns can solve these stickers. Above the 3x3x3, only that the pieces exist.
    pub(crate) fn is_solvable(&self, labels: &[char]) -> bool {
        self.identify(labels).is_some_and(|state| match self.size {
            2 => self.total_twist(&state.colours).is_multiple_of(3),
            3 => cubies::read(&state.colours).is_ok(),
            _ => true,
        })
    }

    /// The sum, over the corners, of the places of their U or D stickers.
    fn total_twist(&self, colours: &[Colour]) -> usize {
        let is_pole = |point: usize| matches!(paint_of(colours[point]), Face::U | Face::D);
        let twists =
            self.slots_of(Piece::Corner).map(|slot| self.layout.points_of(slot).position(is_pole));
        twists.flatten().sum()
    }

    /// Each sticker as the letter of its colour's face.
    pub(crate) fn letters(&self, colours: &[Colour]) -> String {
        let in_order =
            self.stickers.iter().zip(colours).sorted_by_key(|(sticker, _)| sticker.index);
        in_order.map(|(_, &colour)| paint_of(colour).letter()).collect()
    }

    /// The state with these stickers, if every piece exists and the centres fit the corners.
    fn identify(&self, labels: &[char]) -> Option<State> {
        let shown = |slot| array::from_fn(|k| labels[self.of(slot)[k].index]);
        let corners = self.slots_of(Piece::Corner).map(shown).collect_array()?;
        let names = scheme::from_corners(&corners, shown(self.anchor_corner))?;
        let paint = |label: &char| Some(Face::ALL[names.iter().position(|name| name == label)?]);
        let paints: Vec<Face> = labels.iter().map(paint).collect::<Option<_>>()?;
        let mut colours = self.colours(|point| paints[self.stickers[point].index]);
        self.regrip(&mut colours);
        let goal = self.painted(Face::ALL);
        // A flipped wing looks like a doubled one, but leaves each colour's count as it was.
        let mut surplus = [0_i32; COLOURS];
        for slot in 0..self.layout.slots() {
            let points = self.layout.points_of(slot);
            if self.piece(slot) == Piece::FixedCentre && colours[points.start] != goal[points.start]
            {
                return None;
            }
            for point in points {
                surplus[usize::from(colours[point])] += 1;
                surplus[usize::from(goal[point])] -= 1;
            }
        }
        surplus.iter().all(|&count| count == 0).then(|| State::new(colours, goal))
    }

    /// What is wrong with the colours or the pieces, if anything is.
    pub(crate) fn diagnose(&self, labels: &[char]) -> Option<Error> {
        let miscount = scheme::miscount(labels).map(|fault| ErrorKind::Malformed.because(fault));
        miscount.or_else(|| Some(ErrorKind::Stickers.because(scheme::blame(self, labels)?)))
    }

    /// Renames the paints so that the centres are at home, or on an even cube the DBL corner.
    /// False if they already were.
    pub(crate) fn regrip(&self, colours: &mut [Colour]) -> bool {
        let mut renamed = Face::ALL;
        for &point in &self.anchors {
            let (paint, face) = (paint_of(colours[point]), self.stickers[point].face);
            renamed[paint as usize] = face;
            renamed[paint.opposite() as usize] = face.opposite();
        }
        if renamed != Face::ALL {
            colours.copy_from_slice(&self.renamed(colours, renamed));
        }
        renamed != Face::ALL
    }

    /// `colours`, and then the same with the paints renamed by each other rotation.
    pub(crate) fn recolourings(&self, colours: &[Colour]) -> impl Iterator<Item = Vec<Colour>> {
        Face::holds().map(|names| self.renamed(colours, names))
    }

    fn renamed(&self, colours: &[Colour], names: [Face; 6]) -> Vec<Colour> {
        self.colours(|point| names[paint_of(colours[point]) as usize])
    }

    /// The solved cube, held so that it is nearest to `colours`. Centres leave no choice, and no
    /// search moves a 2x2x2's anchor.
    pub(crate) fn nearest_goal(&self, colours: &[Colour]) -> Vec<Colour> {
        let mut agreement = [[0; 6]; 6];
        for (sticker, &colour) in self.stickers.iter().zip(colours) {
            agreement[sticker.face as usize][paint_of(colour) as usize] += 1;
        }
        let agreeing = |scheme: &[Face; 6]| -> usize {
            agreement.iter().zip(scheme).map(|(face, &paint)| face[paint as usize]).sum()
        };
        let nearest = Face::holds()
            .max_by_key(agreeing)
            .filter(|_| self.size > 2 && self.size.is_multiple_of(2));
        self.painted(nearest.unwrap_or(Face::ALL))
    }

    /// The cube whose faces have these paints.
    pub(crate) fn painted(&self, scheme: [Face; 6]) -> Vec<Colour> {
        self.colours(|point| scheme[self.stickers[point].face as usize])
    }

    pub(super) fn colours(&self, paint: impl Fn(usize) -> Face) -> Vec<Colour> {
        let digit = |colour, point| colour * BASE + paint(point) as usize + 1;
        let colour = |point| self.layout.around(point).rev().fold(0, digit) as Colour;
        (0..self.layout.points()).map(colour).collect()
    }
}
