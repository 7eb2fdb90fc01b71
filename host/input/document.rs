//! The puzzles of a file that is read whole.

use super::entry::{Entry, Origin};
use super::parser::Parser;
use crate::Error;

/// The text of a puzzle, not yet parsed.
pub struct Record {
    pub origin: Origin,
    /// Words that go before a fault, to find it by.
    pub place: Option<Box<str>>,
}

impl Record {
    pub fn parse<P: Parser>(self, parser: &mut P) -> Entry<P::Puzzle> {
        let puzzle = match self.origin.input.is_empty() {
            true => Err(Error::bad_input("the puzzle is missing")),
            false => parser.parse(&self.origin.input),
        };
        let puzzle = puzzle.map_err(|error| match &self.place {
            Some(place) => about(error, place),
            None => error,
        });
        Entry { origin: self.origin, puzzle }
    }
}

/// The same fault, said of `subject`.
pub fn about(error: Error, subject: &str) -> Error {
    match error {
        Error::BadInput(message) => Error::BadInput(message.about(subject)),
        Error::NoSolution(message) => Error::NoSolution(message.about(subject)),
        other => other,
    }
}

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
