//! Lines of the 1D Rubik: one a row, perhaps numbered.

use std::sync::LazyLock;

use permafrost_puzzles::line::Line;
use permafrost_puzzles::message::Message;
use regex::Regex;

use super::events::is_number;
use super::heading::Heading;
use super::parser::{Parser, Reading, is_filler};
use crate::Error;

/// `1.`, `2)`, `Puzzle 3:`, a bullet, or a number in a column of its own before spaced numbers.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let marked = r"[0-9]+(?:\.\s|\))|[^:#/]*[\pL0-9]:\s|[-*•]\s";
    let column = r#""?[0-9]+"?[\t,;] ?(?<line>"?(?:[0-9]+(?: [0-9]+){2,}|[0-9]{3,})[\s",;]*$)"#;
    pattern(&format!(r"^\s*(?:{marked}|{column})"))
});

/// An empty cell between numbers, or a spreadsheet's error. The rest could pass for a shorter line.
static LOST_CELL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"^[^#/]*(?:[0-9]"?[,;][\s"]*[,;][\s",;]*[0-9]|#(?:N/A|[A-Z/0]+[!?]))"#)
});
/// Enough of a puzzle that the row is no title, whatever words stand in it.
static PUZZLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\b[1-9]\b.*){4}|[1-9]{5}"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are valid")
}

#[derive(Clone, Default)]
pub struct Lines {
    heading: Heading,
    /// Whether a row has begun with a number that can only be an index.
    has_index: bool,
}

impl Parser for Lines {
    type Puzzle = Line;
    const IN_CELLS: bool = true;

    fn columns(&self) -> &'static [&'static str] {
        &["state", "input", "line", "numbers", "permutation", "puzzle"]
    }

    fn name(&self) -> &str {
        "1D Rubik"
    }

    fn parse(&mut self, text: &str) -> Result<Line, Error> {
        match LOST_CELL.is_match(text) {
            true => Err(Error::bad_input("a cell is empty or holds a spreadsheet error")),
            false => text.parse().map_err(Error::bad_input),
        }
    }

    /// `1` and `21` are more likely an index.
    fn resembles(&mut self, text: &str) -> bool {
        self.parse(text).is_ok_and(|line| line.numbers().len() > 3)
    }

    fn read_line<'a>(&mut self, line: &'a str) -> Reading<'a, Line> {
        // `1 2 3` is a solved line.
        let cells = self.heading.cells(line);
        let is_heading = |heading: &Heading| !heading.is_bare() || cells.parse::<Line>().is_err();
        if let Some(heading) = Heading::read(line).filter(is_heading) {
            self.heading = heading;
            return Reading::Heading;
        } else if is_filler(line) && !LOST_CELL.is_match(line) {
            return Reading::Blank;
        }
        let label = LABEL.captures(cells).map_or(0, |found| {
            (found.name("line")).map_or(found.get_match().end(), |line| line.start())
        });
        let index = cells[..label].trim_matches(|c: char| c.is_whitespace() || "\",;".contains(c));
        if !self.has_index && is_number(index) && self.resembles(index) {
            let fault = Message::from("two columns hold lines").remedy("column", "NUMBER");
            return Reading::Puzzle {
                text: line,
                puzzle: Err(Error::BadInput(fault)),
                numbered: false,
            };
        }
        self.has_index |= label > 0;
        let text = if LOST_CELL.is_match(line) { line } else { cells[label..].trim() };
        match self.parse_part(line, text) {
            Err(fault) if is_prose(line) => Reading::Prose { fault, numbered: false },
            puzzle => Reading::Puzzle { text, puzzle, numbered: false },
        }
    }
}

fn is_prose(text: &str) -> bool {
    text.matches(char::is_alphabetic).count() > 1
        && !PUZZLE.is_match(text)
        && !LOST_CELL.is_match(text)
}
