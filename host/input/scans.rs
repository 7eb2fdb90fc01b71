//! Scans: lists of RGB readings, and the numbered readings of rubiks-color-resolver.

use itertools::Itertools;

use super::parser::{Parser, Reading, is_filler};
use crate::Error;
use crate::scan::{Resolved, Scanner};

/// Whether a text starts as `[[200,` or `{"1": [200,` does.
pub fn is_scan(text: &str) -> bool {
    let is_digit = |c: &char| c.is_ascii_digit();
    let start =
        || text.chars().filter(|c| !c.is_whitespace()).dedup_by(|a, b| is_digit(a) && is_digit(b));
    let shape = || start().map(|c| if is_digit(&c) { '0' } else { c });
    text.starts_with(['[', '{'])
        && ["[[0,", "[[0.", "{\"0\":[0"].iter().any(|it| shape().take(it.len()).eq(it.chars()))
}

/// Stickers in URFDLB order with each face named, so that no other order is applied to them.
pub fn with_named_faces(facelets: &str) -> String {
    let area = facelets.len() / 6;
    let named = "URFDLB"
        .char_indices()
        .map(|(at, face)| format!("{face}={}", &facelets[at * area..][..area]));
    named.collect_vec().join(" ")
}

impl Parser for Scanner {
    type Puzzle = Resolved;
    const IN_CELLS: bool = false;

    fn columns(&self) -> &'static [&'static str] {
        &["rgb"]
    }

    fn name(&self) -> &str {
        ""
    }

    fn parse(&mut self, text: &str) -> Result<Resolved, Error> {
        self.resolve_json(text)
    }

    fn resembles(&mut self, text: &str) -> bool {
        is_scan(text)
    }

    fn read_line<'a>(&mut self, line: &'a str) -> Reading<'a, Resolved> {
        let text = line.trim();
        match text {
            _ if is_filler(text) => Reading::Blank,
            _ if text.contains('[') => {
                Reading::Puzzle { text, puzzle: self.parse(text), numbered: false }
            }
            _ => {
                let fault = Error::bad_input(
                    "a scan is a line of JSON, such as {\"rgb\": [[200, 30, 25], ...]}",
                );
                match text.starts_with(char::is_alphabetic) {
                    true => Reading::Prose { fault, numbered: false },
                    false => Reading::Puzzle { text, puzzle: Err(fault), numbered: false },
                }
            }
        }
    }
}
