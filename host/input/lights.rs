//! Lights Out boards: one a line, or a row a line with blank lines between.

use std::sync::LazyLock;

use itertools::Itertools;
use permafrost_puzzles::lights::{
    MAX_SIDE, Mode, ParseError, Puzzle, Size, count_cells, has_several_rows, is_blank_row,
    looks_like_flip_id,
};
use permafrost_puzzles::message::Message;
use regex::Regex;

use super::heading::Heading;
use super::parser::{Fit, Parser, Reading, SPREADSHEET_ERRORS};
use super::record::is_row_column;
use crate::Error;

/// `1.`, `2)` or `Level 3:` before a board that stands on one line.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*(?:[0-9]+[.)]|[^:/]*[\pL0-9]:)\s+").expect("the pattern is valid")
});

/// Rows parted by a slash, or a row that begins the line. No title has those, but a date may.
static CELLS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|[^0-9/])[01.#x-]{3,}/[01.#x-]{3,}|^[01]{3,}\b").expect("the pattern is valid")
});

/// Spaced cells, or dots and hashes, that begin a line. What follows is a remark on that row.
static ROW: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:[01.#](?:\s+[01.#]){2,}|\.[.#]{2,}|#\.[.#]+|##+\.[.#]*)\s")
        .expect("the pattern is valid")
});

/// What the register commands print after a board: `(3x3 classic, 3 lit)`.
static CAPTION: LazyLock<Regex> = LazyLock::new(|| {
    let caption = r"\s\((?:[0-9]+x[0-9]+ )?(?<mode>classic|row-column|matrix)(?:, [^()]*)?\)\s*$";
    Regex::new(caption).expect("the pattern is valid")
});

#[derive(Clone, Default)]
pub struct Boards {
    mode: Option<Mode>,
    size: Option<Size>,
    heading: Heading,
    /// The lines still to come of the picture that the register commands print below a board.
    picture: usize,
}

impl Boards {
    pub fn new(mode: Option<Mode>, size: Option<Size>) -> Boards {
        Boards { mode, size, ..Boards::default() }
    }

    /// Whether a line that is no prose holds a whole board. A `labelled` one is no row of a grid.
    fn is_board(&self, text: &str, labelled: bool) -> bool {
        let cells = count_cells(text.trim_matches(['[', ']']));
        match self.size {
            // A spreadsheet's mark for a missing cell parts no rows.
            _ if ["N/A", "n/a"].iter().chain(&SPREADSHEET_ERRORS).any(|it| text.contains(it)) => {
                false
            }
            _ if text.contains('/') || CAPTION.is_match(text) => true,
            Some(size) if cells == size.cells() => true,
            Some(size) if cells == size.columns() => false,
            _ => has_several_rows(text) || labelled && square_side(cells).is_some(),
        }
    }

    /// Why a text that was read as a board of this size may be other boards.
    fn second_reading(&self, text: &str, size: Size) -> Option<Message> {
        if self.size.is_some() || text.contains('/') || looks_like_flip_id(text) {
            return None;
        }
        let first = text.lines().next()?;
        let has_empty_end = |row: &str| {
            [',', ';', '\t']
                .iter()
                .any(|&d| row.trim_end_matches(' ').strip_suffix(d).is_some_and(|r| r.contains(d)))
        };
        let either = |other: &str| {
            Message::from(format!("this may be one {size} board, or {other}")).remedy("size", size)
        };
        let side = size.columns().isqrt();
        let is_flat = !text.contains("],")
            && !has_several_rows(first)
            && size.rows() != size.columns()
            && (square_side(size.columns()).is_some() || size.rows() == 1 && size.columns() == 4);
        if is_flat || size.rows() > 1 && text.contains('\n') && self.either_way(first).is_some() {
            let others = if size.rows() == 1 { "a square" } else { "a square on each line" };
            let words = format!("this may be one {size} board, or {others}");
            Some(Message::from(words).remedy("size", size).or(format!("{side}x{side}")))
        } else if !text.contains('[') && text.lines().all(has_empty_end) {
            Some(either("have a last column of empty cells, in which 0 should stand"))
        } else {
            None
        }
    }

    /// The cells of a line that may be a square board, or one row of a larger square: `110 100 000`.
    fn either_way(&self, line: &str) -> Option<usize> {
        let parts = line.split_whitespace().map(str::len).collect_vec();
        let is_square = parts.len() > 1 && parts.iter().all(|&cells| cells == parts.len());
        (is_square && self.size.is_none() && !line.contains([',', ';', '|', '/', '[', '"']))
            .then(|| parts.len().pow(2))
    }
}

impl Parser for Boards {
    type Puzzle = Puzzle;
    const IN_CELLS: bool = true;

    fn columns(&self) -> &'static [&'static str] {
        &["lights", "board", "grid", "input", "state", "puzzle"]
    }

    fn name(&self) -> &str {
        "Lights Out board"
    }

    fn parse(&mut self, mut text: &str) -> Result<Puzzle, Error> {
        let mut mode = self.mode;
        if let Some(caption) = CAPTION.captures(text) {
            let fault = "this board has the rules of a Flip ID, which only the ID holds";
            mode = mode.or(Some(caption["mode"].parse().map_err(|_| Error::bad_input(fault))?));
            text = &text[..caption.get_match().start()];
        } else if text.ends_with(')') && text.contains(" (") && !text.starts_with('(') {
            return Err(Error::bad_input(ParseError::Mode));
        }
        if let Some((size, rows)) = under_size_line(text) {
            let size = self.size.unwrap_or(size);
            return Boards::new(mode, Some(size)).parse(rows);
        }
        let folded = self.size.and_then(|size| fold(text, size));
        let puzzle = Puzzle::parse(folded.as_deref().unwrap_or(text), mode);
        let puzzle = puzzle.map_err(Error::bad_input)?;
        match (self.size, puzzle.lights().size()) {
            (Some(size), found) if size != found => Err(Error::bad_input(format_args!(
                "a {size} board has {} cells, but this is {found}",
                size.cells()
            ))),
            (_, found) => {
                self.second_reading(text, found).map_or(Ok(puzzle), |it| Err(Error::BadInput(it)))
            }
        }
    }

    /// `101` is more likely an index, or one row.
    fn resembles(&mut self, text: &str) -> bool {
        let size = Puzzle::parse(text, None).map(|puzzle| puzzle.lights().size());
        looks_like_flip_id(text)
            || CELLS.find(text).is_some_and(|cells| cells.as_str().contains('/'))
            || CAPTION.is_match(text)
            || size.is_ok_and(|size| {
                size.rows().min(size.columns()) > 1 || square_side(size.cells()).is_some()
            })
    }

    fn read_line<'a>(&mut self, line: &'a str) -> Reading<'a, Puzzle> {
        let line = without_remark(line);
        let is_pictured = line.trim_start().starts_with(|c: char| c.is_ascii_digit())
            && (line.contains("  #") || line.contains("  .") || line.starts_with("    1"));
        self.picture = if is_pictured { self.picture.saturating_sub(1) } else { 0 };
        if self.picture > 0 || is_blank_row(line) || is_rule(line) {
            return Reading::Blank;
        } else if let Some(heading) = Heading::read(line) {
            self.heading = heading;
            return Reading::Heading;
        }
        // A column headed `id` may hold the game.
        let cells = if looks_like_flip_id(line) { line } else { self.heading.cells(line) }.trim();
        if self.mode.is_none()
            && cells.len() < line.trim().len()
            && line.split([',', ';', '\t']).any(is_row_column)
        {
            let fault = Message::from("the mode beside a grid's row is not read")
                .remedy("mode", Mode::RowColumn.name());
            return Reading::Puzzle {
                text: line,
                puzzle: Err(Error::BadInput(fault)),
                numbered: false,
            };
        }
        let mut text = LABEL.find(cells).map_or(cells, |label| &cells[label.end()..]);
        let labelled = text.len() < cells.len() || self.heading.has_one_name();
        if looks_like_flip_id(text) {
            // What follows the ID's one comma and its last digit is another column of a table.
            let after_comma = text.find(',').map_or(0, |comma| comma + 1);
            let end = text[after_comma..].find([',', ';', '\t']).map(|end| after_comma + end);
            text = &text[..end.unwrap_or(text.len())];
        } else if CAPTION.is_match(text) {
            self.picture = 2 + text.split('/').count();
        } else if is_prose(text) && cells.starts_with(['#', '/']) {
            return Reading::Blank;
        } else if is_prose(text)
            && let Err(fault) = self.parse(text)
        {
            return Reading::Prose { fault, numbered: false };
        } else if !labelled && self.either_way(text).is_some() {
            return Reading::Row { text, whole: true };
        } else if !self.is_board(text, labelled) {
            // A last tab may stand for an empty cell, which has two readings.
            let text = line
                .trim_start()
                .get(..=cells.len())
                .filter(|row| row.strip_suffix('\t') == Some(cells));
            return Reading::Row { text: text.unwrap_or(cells), whole: false };
        }
        Reading::Puzzle { text, puzzle: self.parse(text), numbered: false }
    }

    fn fit(&self, rows: usize, first: &str, line: &str, reading: &Reading<Puzzle>) -> Fit {
        match (self.either_way(first), reading) {
            (_, Reading::Row { .. })
                if stated_size(first).is_some_and(|size| size.rows() == rows)
                    && has_large_digit(first) =>
            {
                Fit::LastRow
            }
            (Some(cells), Reading::Row { text, .. }) if self.either_way(text) == Some(cells) => {
                if rows < cells {
                    Fit::Row
                } else {
                    Fit::LastRow
                }
            }
            (Some(_), _) | (None, Reading::Row { whole: true, .. }) => Fit::Apart,
            (None, Reading::Row { .. }) if first.starts_with('[') => {
                if line.contains("]]") {
                    Fit::LastRow
                } else {
                    Fit::Row
                }
            }
            // One row too many is enough to refuse the grid.
            (None, Reading::Row { .. }) if rows > MAX_SIDE => Fit::Between,
            (None, Reading::Row { .. }) => Fit::Row,
            (None, Reading::Prose { .. }) if !line.trim_end().ends_with(':') => Fit::Row,
            _ => Fit::Apart,
        }
    }

    fn join(&mut self, rows: &str) -> Option<Result<Puzzle, Error>> {
        let cells = self.either_way(rows.lines().next()?);
        let puzzle =
            cells.is_none_or(|cells| cells == rows.lines().count()).then(|| self.parse(rows))?;
        Some(puzzle.and_then(|puzzle| match puzzle.lights().size() {
            size if size.rows() == 1 && size.columns() > 1 && self.size.is_none() && !rows.contains('\n') => {
                let words = format!("this may be a {size} board, or one row of a board whose rows must have no blank line between them");
                Err(Error::BadInput(Message::from(words).remedy("size", size)))
            }
            _ => Ok(puzzle),
        }))
    }

    fn in_mode(&self, text: String, mode: &str) -> String {
        match &*mode.trim().to_lowercase().replace([' ', '_'], "-") {
            _ if CAPTION.is_match(&text) => text,
            "" | "classic" => text,
            mode => format!("{text} ({mode})"),
        }
    }
}

/// The size that a line such as `5`, `4 6` or `4x6` gives to the rows below it.
fn stated_size(line: &str) -> Option<Size> {
    line.split_whitespace().join("x").parse().ok().filter(|_| !line.trim_start().starts_with('0'))
}

/// The size in the first line of a text, and the rows below. `10` is a row, unless ten follow it.
fn under_size_line(text: &str) -> Option<(Size, &str)> {
    let (first, rows) = text.split_once('\n')?;
    let size = stated_size(first)?;
    let is_width_of_rows = count_cells(first) == count_cells(rows.lines().next()?);
    let fits = rows.lines().count() == size.rows();
    let is_size =
        if has_large_digit(first) { fits || !is_width_of_rows } else { fits && !is_width_of_rows };
    is_size.then_some((size, rows))
}

/// Whether a line has a digit that no cell has.
fn has_large_digit(line: &str) -> bool {
    line.contains(|c| ('2'..='9').contains(&c))
}

/// The rows of a text that has the cells of `size` in one run, with no word of rows.
fn fold(text: &str, size: Size) -> Option<String> {
    let run = text.trim().trim_matches(['[', ']']);
    if count_cells(run) != size.cells() || run.contains(['\n', '[']) || has_several_rows(run) {
        return None;
    }
    let cells = run.split_inclusive(|_| true).filter(|cell| !is_blank_row(cell));
    Some(cells.chunks(size.columns()).into_iter().map(String::from_iter).join("/"))
}

/// The side of a square of this many cells, from 3x3 up.
fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side > 2 && side * side == cells)
}

/// A line under a title or a Markdown header, or a fence. Dashes alone are cells.
fn is_rule(line: &str) -> bool {
    let line = line.trim();
    let holds_only = |marks: &str| line.chars().all(|c| marks.contains(c));
    line.starts_with("```")
        || holds_only("=_*")
        || line.starts_with('|') && line.contains("--") && holds_only("|-: ")
}

fn without_remark(line: &str) -> &str {
    // `#` is a lit cell too, but never among digits.
    let is_digits =
        |cells: &str| cells.contains(['0', '1']) && cells.chars().all(|c| "01 ,;\t/".contains(c));
    let after_digits =
        || line.split_once(" #").filter(|(cells, rest)| is_digits(cells) && is_prose(rest));
    let after_any = line.split_once(" //").filter(|(cells, _)| !is_prose(cells));
    after_any.or_else(after_digits).map_or(line, |(cells, _)| cells)
}

/// Whether a line holds a word, as opposed to cells with a slip, such as `1O1` or `NaN,1,0`.
fn is_prose(text: &str) -> bool {
    let is_cell = |field: &str| matches!(field.trim(), "0" | "1");
    if text.split([',', ';', '\t']).any(is_cell) || CELLS.is_match(text) || ROW.is_match(text) {
        return false;
    }
    let telling = |c: &char| !"xXoOlI".contains(*c);
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.chars().count() > 2 && word.chars().filter(telling).unique().count() > 1)
}
