//! The text of a puzzle that has been found, and not yet parsed.

use super::entry::{Entry, Origin};
use super::parser::Parser;
use crate::Error;

pub struct Pending {
    pub origin: Origin,
    /// Words that go before a fault, to find it by.
    pub place: Box<str>,
    /// Why it is not to be parsed.
    pub fault: Option<Box<str>>,
}

impl Pending {
    pub fn parse<P: Parser>(self, parser: &mut P) -> Entry<P::Puzzle> {
        let puzzle = match &self.fault {
            Some(fault) => Err(Error::bad_input(fault)),
            None => parser.parse(&self.origin.input),
        };
        Entry { origin: self.origin, puzzle: puzzle.map_err(|error| about(error, &self.place)) }
    }
}

/// The same fault, said of `subject` unless that is empty.
pub fn about(error: Error, subject: &str) -> Error {
    match error {
        _ if subject.is_empty() => error,
        Error::BadInput(message) => Error::BadInput(message.about(subject)),
        Error::NoSolution(message) => Error::NoSolution(message.about(subject)),
        other => other,
    }
}
