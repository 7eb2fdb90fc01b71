//! The puzzles of a file that is read whole, and a tally of what was left out.

use std::collections::BTreeMap;

use itertools::Itertools;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::watch::Watch;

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

/// Picks one puzzle's scrambles from a file that holds several puzzles'.
pub struct Events<'a> {
    puzzle: &'a str,
    skipped: BTreeMap<String, usize>,
}

impl<'a> Events<'a> {
    pub fn new(puzzle: &'a str) -> Self {
        Events { puzzle, skipped: BTreeMap::new() }
    }

    /// Whether a scramble of this event is wanted. If not, it is counted.
    pub fn admit(&mut self, event: &str) -> bool {
        let wanted = self.puzzle.is_empty() || event.starts_with(&self.puzzle.replace('x', ""));
        if !wanted {
            *self.skipped.entry(event.to_owned()).or_default() += 1;
        }
        wanted
    }

    pub fn tell(self, watch: &Watch) {
        if !self.skipped.is_empty() {
            let all = counted(self.skipped.values().sum(), "scramble");
            let each = self.skipped.iter().map(|(event, count)| format!("{event} ({count})"));
            let (puzzle, each) = (quote(self.puzzle), quote(&{ each }.join(", ")));
            watch.notice(format!("skipped {all} not for the {puzzle}: {each}"));
        }
    }
}

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
