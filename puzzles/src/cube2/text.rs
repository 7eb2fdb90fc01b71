//! Cubes as people write them: a scramble, or 24 stickers.

#[cfg(test)]
mod tests;

use std::str::FromStr;

use itertools::Itertools;

use super::geometry::{GEOMETRY, corner_stickers};
use super::hold::{Held, Labels, scheme_of};
use super::hold::{StickerLabels, identify};
use super::pieces::{Corner, Cube};
use super::scramble::Scramble;
use super::turn::Turn;
use crate::model::cube::lookalikes;
use crate::model::cube::text::{FaceOrder, Written, has_counts_of_a_cube};
pub use crate::model::cube::text::{looks_like_stickers, net_row_length};
use crate::model::error::{Error as ParseCubeError, ErrorKind, malformed};
use crate::notation::NotationError;

/// How to read a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// As stickers if it looks like them, otherwise as a scramble.
    #[default]
    Either,
    /// As moves.
    Scramble,
    /// As stickers.
    Stickers,
}

/// Reads one cube after another.
#[derive(Clone, Debug, Default)]
pub struct CubeParser {
    form: Form,
    order: FaceOrder,
    scramble: Scramble,
}

impl CubeParser {
    /// A parser for texts of this form, whose stickers list the faces in this order.
    pub fn new(form: Form, order: FaceOrder) -> CubeParser {
        CubeParser { form, order, scramble: Scramble::default() }
    }

    /// The form that texts are taken to have.
    pub fn form(&self) -> Form {
        self.form
    }

    /// The cube that `text` describes.
    pub fn parse(&mut self, text: &str) -> Result<Held, ParseCubeError> {
        match self.form {
            Form::Stickers => self.stickers(text),
            Form::Scramble => self.moves(text),
            Form::Either if has_counts_of_a_cube(text, 3) => self.stickers(text),
            // Nearly every scramble is one of these, which have no second reading.
            Form::Either
                if is_spaced_line(text)
                    && !has_counts_of_a_cube(text, 2)
                    && self.scramble.reparse(text).is_ok() =>
            {
                Ok(self.scramble.held())
            }
            Form::Either if looks_like_stickers(text) => self.stickers(text).map_err(offer_moves),
            Form::Either if has_counts_of_a_cube(text, 2) => self.stickers(text).map_err(as_moves),
            Form::Either => {
                self.moves(text).or_else(|error| self.stickers(text).map_err(|_| error))
            }
        }
    }

    fn moves(&mut self, text: &str) -> Result<Held, ParseCubeError> {
        self.scramble.reparse(text)?;
        lookalikes::refuse(2, text)?;
        Ok(self.scramble.held())
    }

    fn stickers(&self, text: &str) -> Result<Held, ParseCubeError> {
        let written = Written::read(text, 2)?;
        let labels = GEOMETRY.fill_in(written.arranged(self.order))?;
        let stickers = narrow(&labels)?;
        identify(&stickers).ok_or_else(|| {
            let fault = GEOMETRY.diagnose(&labels).unwrap_or_else(|| twisted(&stickers));
            GEOMETRY.with_causes(fault, &written, self.order)
        })
    }
}

/// Whether a text is one line in which no two letters touch. Without a branch, the compiler looks
/// at many bytes at once.
fn is_spaced_line(text: &str) -> bool {
    let bytes = text.as_bytes();
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    pairs.fold(true, |spaced, (&a, &b)| spaced & (a >= b' ') & (a.min(b) < b'A'))
}

fn narrow(labels: &[char]) -> Result<StickerLabels, ParseCubeError> {
    let bytes = labels.iter().filter(|label| label.is_ascii()).map(|&label| label as u8);
    bytes.collect_array().ok_or_else(|| malformed("name the colours by A to Z, or by digits"))
}

/// The fault of a cube whose corners all exist.
fn twisted(stickers: &StickerLabels) -> ParseCubeError {
    let labels = scheme_of(stickers).unwrap_or(Labels::FACES);
    let twist = |corner: &[usize; 3]| {
        let [a, b, c] = corner.map(|sticker| labels.face_of(stickers[sticker]));
        Some(Corner::from_colours([a?, b?, c?])?.twist)
    };
    let total: u8 = corner_stickers().iter().filter_map(twist).sum();
    let remedy = if total % 3 == 1 { "anticlockwise" } else { "clockwise" };
    ErrorKind::Unsolvable.because(format_args!(
        "a corner is twisted, so no turns can solve this cube; twist any one corner {remedy}"
    ))
}

/// The wrong number of stickers may be moves that were written without spaces.
fn offer_moves(error: ParseCubeError) -> ParseCubeError {
    match error.kind() {
        ErrorKind::StickerCount => as_moves(error),
        _ => error,
    }
}

fn as_moves(error: ParseCubeError) -> ParseCubeError {
    error.advise("these may be moves", "scramble", "")
}

/// Reads one turn of U, R or F, such as `R'`.
impl FromStr for Turn {
    type Err = ParseCubeError;

    fn from_str(text: &str) -> Result<Turn, ParseCubeError> {
        let turn = Scramble::parse(text)?.turns().exactly_one().ok().flatten();
        Ok(turn.ok_or_else(|| NotationError::at(text, 0, "expected one turn of U, R or F"))?)
    }
}

/// Reads a scramble, or 24 stickers in URFDLB order, in any hold and any colour scheme.
impl FromStr for Cube {
    type Err = ParseCubeError;

    fn from_str(text: &str) -> Result<Cube, ParseCubeError> {
        Ok(CubeParser::default().parse(text)?.cube)
    }
}
