//! Lights Out boards: one a line, or a row a line with blank lines between.

use std::sync::LazyLock;

use itertools::Itertools;
use permafrost_puzzles::lights::{MAX_SIDE, Mode, Puzzle, Size, is_blank_row, looks_like_flip_id};
use regex::Regex;

use super::parser::{Fit, Parser, Reading};
use crate::Error;

/// `1.`, `2)` or `Level 3:` before a board that stands on one line.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*(?:[0-9]+[.)]|[^:/]*[\pL0-9]:)\s+").expect("the pattern is valid")
});

/// Rows parted by a slash, or a row that begins the line. No title has those, but a date may.
static CELLS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|[^0-9/])[01.#x-]{3,}/[01.#x-]{3,}|^[01]{3,}\b").expect("the pattern is valid")
});

#[derive(Clone)]
pub struct Boards {
    pub mode: Option<Mode>,
    pub size: Option<Size>,
}

impl Parser for Boards {
    type Puzzle = Puzzle;

    fn columns(&self) -> &'static [&'static str] {
        &["lights"]
    }

    fn name(&self) -> &str {
        "Lights Out board"
    }

    fn parse(&mut self, text: &str) -> Result<Puzzle, Error> {
        let rows = text.split('\n').map(without_remark).join("\n");
        let puzzle = Puzzle::parse(&rows, self.mode).map_err(Error::bad_input)?;
        match (self.size, puzzle.lights().size()) {
            (Some(size), found) if size != found => {
                Err(Error::bad_input(format_args!("this board is {found}, not {size}")))
            }
            _ => Ok(puzzle),
        }
    }

    fn read_line<'a>(&mut self, line: &'a str) -> Reading<'a, Puzzle> {
        let line = without_remark(line).trim();
        let mut text = LABEL.find(line).map_or(line, |label| &line[label.end()..]);
        if is_blank_row(line) || line.starts_with("```") {
            return Reading::Blank;
        } else if looks_like_flip_id(text) {
            // An ID holds no tab, so what follows one is another column of a table.
            text = text.split('\t').next().unwrap_or(text);
        } else if is_prose(text) && line.starts_with(['#', '/']) {
            return Reading::Blank;
        } else if is_prose(text)
            && let Err(fault) = self.parse(text)
        {
            return Reading::Prose { fault, numbered: false };
        } else if !text.contains('/') {
            return Reading::Row;
        }
        Reading::Puzzle { text, puzzle: self.parse(text), numbered: false }
    }

    fn fit(&self, rows: usize, line: &str, reading: &Reading<Puzzle>) -> Fit {
        match reading {
            // One row too many is enough to refuse the grid.
            Reading::Row if rows > MAX_SIDE => Fit::Between,
            Reading::Row => Fit::Row,
            Reading::Prose { .. } if !line.trim_end().ends_with(':') => Fit::Row,
            _ => Fit::Apart,
        }
    }
}

fn without_remark(line: &str) -> &str {
    line.split_once(" //").filter(|(cells, _)| !is_prose(cells)).map_or(line, |(cells, _)| cells)
}

/// Whether a line holds a word, as opposed to cells with a slip, such as `1O1` or `NaN,1,0`.
fn is_prose(text: &str) -> bool {
    let is_cell = |field: &str| matches!(field.trim(), "0" | "1");
    if text.split([',', ';', '\t']).any(is_cell) || CELLS.is_match(text) {
        return false;
    }
    let telling = |c: &char| !"xXoOlI".contains(*c);
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.chars().count() > 2 && word.chars().filter(telling).unique().count() > 1)
}
