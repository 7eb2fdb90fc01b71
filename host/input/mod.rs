//! Reading users' files: lists, tables, JSON lines, and the exports of csTimer and TNoodle.
//!
//! The kind of a file is told from its contents. The path `-` is standard input.
//!
//! ```
//! use permafrost::{Watch, input::Entries};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("homework.txt");
//! std::fs::write(&path, "Homework\n1. 1 3 2 6 5 4\n")?;
//! for batch in Entries::lines(&path, &Watch::default())? {
//!     for entry in batch? {
//!         assert_eq!(entry.origin.line, Some(2));
//!         assert_eq!(entry.puzzle?.numbers(), [1, 3, 2, 6, 5, 4]);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod cstimer;
mod dialects;
mod entry;
mod events;
mod extract;
mod faces;
mod heading;
mod json;
mod json_row;
mod json_tree;
mod lights;
mod line;
mod list;
mod parser;
mod pending;
mod reader;
mod record;
mod scans;
mod skips;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod twisty;

use std::path::Path;

use permafrost_puzzles::cube2::Form;
use permafrost_puzzles::lights::{Mode, Puzzle, Size};
use permafrost_puzzles::line::Line;
use permafrost_puzzles::watch::Watch;

use crate::Error;
use crate::scan::{Resolved, Scanner};
use columns::Choice;
pub use entry::{Entry, Origin};
pub(crate) use json::without_comments;
use lights::Boards;
use parser::Parser;
pub(crate) use pending::about;
use reader::{Batches, Reader};
#[cfg(feature = "toolchain")]
pub(crate) use skips::counted;
use text::Text;
use twisty::Twisty;

/// All the text of a file, such as a puzzle's definition.
pub fn read_text(path: &Path) -> Result<String, Error> {
    Text::open(path)?.rest(String::new())
}

/// A Lights Out board that is given by itself.
///
/// ```
/// # use permafrost::input::board;
/// let puzzle = board("110100000", None, Some("3x3".parse()?))?;
/// assert_eq!(puzzle.lights().to_string(), "110/100/000");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn board(text: &str, mode: Option<Mode>, size: Option<Size>) -> Result<Puzzle, Error> {
    Boards::new(mode, size).parse(text)
}

/// The puzzles of a file, in order. Each batch holds whatever has arrived, and is never empty.
///
/// An error ends the file, and a file with no puzzle gives one. The watch hears what is skipped.
pub struct Entries<T> {
    reader: Box<dyn Batches<T>>,
    interactive: bool,
    ended: bool,
}

impl<T: Send + 'static> Entries<T> {
    /// Any puzzle that is written as moves or stickers. `parse` reads one, and is also tried on
    /// text that is none. `name`, such as `3x3x3`, picks from a timer's file; if empty, it takes all.
    pub fn twisty(
        path: &Path,
        name: &str,
        form: Form,
        parse: impl FnMut(&str) -> Result<T, Error> + Clone + Send + Sync + 'static,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let parser = Twisty::new(name, Some(form), parse);
        Ok(Entries::new(Text::open(path)?, parser, watch))
    }

    fn new(text: Text, parser: impl Parser<Puzzle = T>, watch: &Watch) -> Self {
        let interactive = text.interactive;
        Entries { reader: Box::new(Reader::new(text, parser, watch)), interactive, ended: false }
    }
}

impl<T> Entries<T> {
    /// Takes the puzzles from this column or JSON field: a name, or a number from 1. With `None`,
    /// the file's contents tell.
    pub fn column(mut self, column: Option<&str>) -> Self {
        self.reader.choose(column.map(Choice::new));
        self
    }

    /// Reads a cube's scans with this scanner, which has their order and their calibration.
    pub fn scanner(mut self, scanner: Scanner) -> Self {
        self.reader.set_scanner(scanner);
        self
    }

    /// How much has been handed out, and how much there is, in one unit. `None` for a stream.
    pub fn progress(&self) -> Option<(u64, u64)> {
        self.reader.progress()
    }

    /// Whether someone is typing the input.
    pub fn is_interactive(&self) -> bool {
        self.interactive
    }
}

impl Entries<Puzzle> {
    /// Lights Out boards, which are classic unless `mode` or a Flip ID says otherwise.
    /// With a `size`, a flat run of that many cells is a board, and other sizes are faults.
    pub fn lights(
        path: &Path,
        mode: Option<Mode>,
        size: Option<Size>,
        watch: &Watch,
    ) -> Result<Self, Error> {
        Ok(Entries::new(Text::open(path)?, Boards::new(mode, size), watch))
    }
}

impl Entries<Resolved> {
    /// The cubes that scans show. A scan is JSON with `rgb`, or as rubiks-color-resolver writes it.
    pub fn scans(path: &Path, scanner: Scanner, watch: &Watch) -> Result<Self, Error> {
        Ok(Entries::new(Text::open(path)?, scanner, watch))
    }
}

impl Entries<Line> {
    /// Lines of the 1D Rubik.
    pub fn lines(path: &Path, watch: &Watch) -> Result<Self, Error> {
        Ok(Entries::new(Text::open(path)?, line::Lines::default(), watch))
    }
}

impl<T> Iterator for Entries<T> {
    type Item = Result<Vec<Entry<T>>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let batch = if self.ended { None } else { self.reader.next().transpose() };
        self.ended = !matches!(batch, Some(Ok(_)));
        batch
    }
}
