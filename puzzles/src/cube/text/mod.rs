//! Cubes as people write them: a scramble, or 24 stickers.

mod layout;
mod scheme;
#[cfg(test)]
mod tests;

use std::{ops::Range, str::FromStr};

use super::geometry::STICKERS;
use super::hold::Held;
use super::pieces::Cube;
use super::scramble::Scramble;
use crate::notation::NotationError;
pub use layout::{FaceOrder, NET_ROWS, looks_like_stickers, net_row_length};
pub(super) use layout::{WILDCARD, read_labels};
pub(super) use scheme::identify;

/// Why a text is not a cube that can be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseCubeError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Text(NotationError),
    #[error("a 2x2x2 has {STICKERS} stickers, but this has {0}")]
    Count(usize),
    #[error("{0}")]
    Stickers(String),
    #[error("{0}")]
    Twist(String),
}

impl ParseCubeError {
    /// Whether the text describes a real cube, but one that no turns can solve.
    pub fn is_unsolvable(&self) -> bool {
        matches!(*self.0, Fault::Twist(_))
    }
}

impl From<Fault> for ParseCubeError {
    fn from(fault: Fault) -> ParseCubeError {
        ParseCubeError(Box::new(fault))
    }
}

/// How to read a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// As stickers if [`looks_like_stickers`], otherwise as a scramble.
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
            Form::Either if looks_like_stickers(text) => self.stickers(text).map_err(offer_moves),
            Form::Either => {
                self.moves(text).or_else(|error| self.stickers(text).map_err(|_| error))
            }
        }
    }

    /// As [`CubeParser::parse`], for a part of a line. Faults have their columns in the whole line.
    pub fn parse_part(&mut self, line: &str, part: Range<usize>) -> Result<Held, ParseCubeError> {
        self.parse(&line[part.clone()]).map_err(|mut error| {
            if let Fault::Text(fault) = &mut *error.0 {
                fault.column += line[..part.start].chars().count();
            }
            error
        })
    }

    fn moves(&mut self, text: &str) -> Result<Held, ParseCubeError> {
        self.scramble.reparse(text).map_err(Fault::Text)?;
        Ok(self.scramble.held())
    }

    fn stickers(&self, text: &str) -> Result<Held, ParseCubeError> {
        let written = read_labels(text)?;
        let labels = written.arranged(self.order);
        if labels.contains(&WILDCARD) {
            let reason = "`?` may stand in a pattern, but a cube needs all its colours";
            return Err(Fault::Stickers(reason.into()).into());
        }
        identify(&labels).ok_or_else(|| {
            let fits = |&order: &FaceOrder| identify(&written.arranged(order)).is_some();
            let fault = scheme::diagnose(&labels);
            let advised = |reason: String, order: Option<FaceOrder>| match order {
                Some(order) => format!("{reason}; these stickers are valid with --order {order}"),
                None => reason,
            };
            match fault {
                Fault::Stickers(reason) if scheme::miscount(&labels).is_none() => {
                    Fault::Stickers(advised(reason, FaceOrder::all().find(fits)))
                }
                // Every piece exists, so a rare order that fits does so by chance.
                Fault::Twist(reason) => {
                    Fault::Twist(advised(reason, FaceOrder::usual().find(fits)))
                }
                miscounted => miscounted,
            }
            .into()
        })
    }
}

/// The wrong number of stickers may be moves that were written without spaces.
fn offer_moves(error: ParseCubeError) -> ParseCubeError {
    match *error.0 {
        Fault::Count(_) => {
            Fault::Stickers(format!("{error}; if these are moves, say --scramble")).into()
        }
        _ => error,
    }
}

/// The label of each sticker, in URFDLB order.
pub(super) type StickerLabels = [u8; STICKERS];

/// Reads a scramble, or 24 stickers in URFDLB order, in any hold and any colour scheme.
impl FromStr for Cube {
    type Err = ParseCubeError;

    fn from_str(text: &str) -> Result<Cube, ParseCubeError> {
        Ok(CubeParser::default().parse(text)?.cube)
    }
}
