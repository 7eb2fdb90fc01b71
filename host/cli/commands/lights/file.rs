//! Files of boards: one a line, or a row a line with blank lines between, among titles.

use std::sync::LazyLock;

use anyhow::Result;
use itertools::Itertools;
use permafrost_puzzles::lights::{
    MAX_SIDE, Mode, ParseError, Puzzle, is_blank_row, looks_like_flip_id,
};
use regex::Regex;

use crate::cli::batch::{Entry, Reader};
use crate::cli::failure::bad_input;
use crate::cli::input::Chunk;
use crate::cli::output::notice;

/// Room for the largest board with a few characters between its cells.
const MAX_GRID_BYTES: usize = 4 * MAX_SIDE * MAX_SIDE;

/// `1.`, `2)` or `Level 3:` before a board that stands on one line.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*(?:[0-9]+[.)]|[^:/]*[\pL0-9]:)\s+").expect("the pattern is valid")
});

/// Rows parted by a slash, or a row that begins the line. No title has those, but a date may.
static CELLS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|[^0-9/])[01.#x-]{3,}/[01.#x-]{3,}|^[01]{3,}\b").expect("the pattern is valid")
});

#[derive(Default)]
pub struct GridReader {
    mode: Option<Mode>,
    /// The grid being gathered: its first line, and its rows unless they are over a limit.
    grid: Option<(usize, Result<String>)>,
    /// Words in the midst of boards are more likely a slip than a title, and must not vanish.
    after_board: bool,
}

enum Kind<'a> {
    Blank,
    Title,
    Board(&'a str),
    Row(Result<&'a str>),
}

impl GridReader {
    pub fn new(mode: Option<Mode>) -> GridReader {
        GridReader { mode, ..GridReader::default() }
    }

    fn classify<'a>(&self, line: &'a str) -> Kind<'a> {
        let line = line
            .split_once(" //")
            .filter(|(cells, _)| !is_prose(cells))
            .map_or(line, |(cells, _)| cells);
        let text = line.trim();
        let unlabelled = LABEL.find(text).map_or(text, |label| &text[label.end()..]);
        let is_remark = text.starts_with(['#', '/']) || text.ends_with(':');
        if is_blank_row(text) || text.starts_with("```") {
            Kind::Blank
        } else if looks_like_flip_id(unlabelled) {
            // An ID holds no tab, so what follows one is another column of a table.
            Kind::Board(unlabelled.split('\t').next().unwrap_or(unlabelled))
        } else if is_prose(unlabelled) && (is_remark || !self.after_board) {
            Kind::Title
        } else if unlabelled.contains('/') {
            Kind::Board(unlabelled)
        } else {
            Kind::Row(Ok(line))
        }
    }

    fn gather(&mut self, number: usize, row: Result<&str>) {
        let (_, rows) = self.grid.get_or_insert((number, Ok(String::new())));
        match (rows.as_mut(), row) {
            (Err(_), _) => {}
            (_, Err(error)) => *rows = Err(error),
            (Ok(text), Ok(row)) if text.len() + row.len() < MAX_GRID_BYTES => {
                text.extend([row, "\n"])
            }
            (Ok(_), Ok(_)) => *rows = Err(bad_input(ParseError::Size)),
        }
    }

    fn entry(&self, line: usize, text: Result<&str>) -> Entry<Puzzle> {
        Entry {
            line: Some(line),
            puzzle: text.and_then(|text| Puzzle::parse(text, self.mode).map_err(bad_input)),
        }
    }

    fn end_grid(&mut self) -> Option<Entry<Puzzle>> {
        Some(match self.grid.take()? {
            (line, Ok(rows)) => self.entry(line, Ok(&rows)),
            (line, Err(error)) => self.entry(line, Err(error)),
        })
    }
}

impl Reader for GridReader {
    type Puzzle = Puzzle;

    fn read(&mut self, chunk: &Chunk) -> Vec<Entry<Puzzle>> {
        let mut entries = Vec::new();
        for line in chunk.lines() {
            let kind = match line.text() {
                Ok(text) => self.classify(text),
                Err(error) => Kind::Row(Err(error)),
            };
            self.after_board = matches!(kind, Kind::Board(_) | Kind::Row(_));
            if !matches!(kind, Kind::Row(_)) {
                entries.extend(self.end_grid());
            }
            match kind {
                Kind::Blank => {}
                Kind::Title => notice(format_args!("note: line {}: skipped a title", line.number)),
                Kind::Board(text) => entries.push(self.entry(line.number, Ok(text))),
                Kind::Row(row) => self.gather(line.number, row),
            }
        }
        entries
    }

    fn finish(&mut self) -> Vec<Entry<Puzzle>> {
        self.end_grid().into_iter().collect()
    }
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
