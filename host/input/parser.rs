//! What the reader asks of each puzzle, and the marks that all their files share.

use permafrost_puzzles::notation::is_spacing;

use super::entry::offset;
use crate::Error;
use crate::scan::Scanner;

/// In bytes, as in `3Rw2'`.
pub const LONGEST_MOVE: usize = 5;

/// What a spreadsheet writes in a cell that it cannot compute.
pub const SPREADSHEET_ERRORS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// One puzzle's part in reading a file. Threads work on clones.
pub trait Parser: Clone + Send + Sync + 'static {
    type Puzzle: Send + 'static;

    /// Whether a puzzle may be spread over a table's cells. Then a heading bears on the lines
    /// below it, so one parser reads them all in order.
    const IN_CELLS: bool;

    /// The names of the table columns and JSON fields that hold the puzzle, the best first.
    fn columns(&self) -> &'static [&'static str];

    /// The puzzle's name, by which a timer's other puzzles are left out.
    fn name(&self) -> &str;

    /// Reads a text that is one puzzle and nothing else.
    fn parse(&mut self, text: &str) -> Result<Self::Puzzle, Error>;

    /// Whether a text is this puzzle, solvable or not.
    fn reads(&mut self, text: &str) -> bool {
        matches!(self.parse(text), Ok(_) | Err(Error::NoSolution(_)))
    }

    /// Whether a cell or a field seems meant as this puzzle, though it may have a slip in it.
    fn resembles(&mut self, text: &str) -> bool;

    /// The stickers on a face, if the puzzle is a cube that may be given by them.
    fn stickers_per_face(&self) -> Option<usize> {
        None
    }

    /// Says how to read scans, if the puzzle can be given as one.
    fn set_scanner(&mut self, _: Scanner) {}

    /// The puzzle, if a glance tells that a line of a list can be nothing else.
    fn plain(&mut self, _line: &str) -> Option<Self::Puzzle> {
        None
    }

    /// Judges any other line of a list by itself.
    fn read_line<'a>(&mut self, line: &'a str) -> Reading<'a, Self::Puzzle>;

    /// Judges a line that follows this many rows.
    fn fit(&self, _rows: usize, _first: &str, _line: &str, _: &Reading<Self::Puzzle>) -> Fit {
        Fit::Apart
    }

    /// Reads the rows that were gathered. `None` if each is a puzzle of its own after all.
    fn join(&mut self, rows: &str) -> Option<Result<Self::Puzzle, Error>> {
        Some(self.parse(rows))
    }

    /// The text of a puzzle, with what the `mode` column or field beside it says.
    fn in_mode(&self, text: String, _mode: &str) -> String {
        text
    }

    /// Reads `part`, a slice of `line`. Faults have their columns in the whole line.
    fn parse_part(&mut self, line: &str, part: &str) -> Result<Self::Puzzle, Error> {
        self.parse(part).map_err(|error| match line[..offset(line, part)].chars().count() {
            0 => error,
            indent => self.parse(&(" ".repeat(indent) + part)).err().unwrap_or(error),
        })
    }
}

/// What one line of a list is. Each `text` is a slice of it.
pub enum Reading<'a, T> {
    /// Nothing, a comment or a ruled line.
    Blank,
    /// A number or a caption, with no puzzle after it.
    Empty,
    /// The names of columns.
    Heading,
    /// A row of a puzzle that spans lines. Right below a puzzle, one that is `whole` is another.
    Row { text: &'a str, whole: bool },
    /// A puzzle, or a failed attempt at one.
    Puzzle { text: &'a str, puzzle: Result<T, Error>, numbered: bool },
    /// Words: a title if it stands where titles do, and otherwise this fault.
    Prose { fault: Error, numbered: bool },
}

/// How a line stands to the rows above it.
pub enum Fit {
    Row,
    LastRow,
    /// It lies between rows, and is passed over.
    Between,
    Apart,
}

/// A comment, or the fence around text that was copied from Markdown.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(is_spacing);
    ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
        && !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error))
}

/// An empty line, a comment, a ruled line or a spreadsheet's empty row.
pub fn is_filler(line: &str) -> bool {
    let is_ruling = |c| "-=_*+|~:,;\"".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    is_comment(line) || line.chars().all(|c| is_ruling(c) || is_spacing(c))
}
