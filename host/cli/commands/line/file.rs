//! Files of lines: one puzzle a row, perhaps numbered, among titles and comments.

use std::sync::LazyLock;

use anyhow::Result;
use permafrost_puzzles::line::Line;
use permafrost_puzzles::notation::is_spacing;
use regex::Regex;
use serde::Deserialize;

use super::Window;
use super::solve::Task;
use crate::cli::batch::{Entry, Reader};
use crate::cli::failure::bad_input;
use crate::cli::input::Chunk;
use crate::cli::output::notice;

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

pub struct LineReader {
    window: Window,
    /// Words in the midst of puzzles are more likely a slip than a title, and must not vanish.
    after_puzzle: bool,
}

enum Row {
    Blank,
    Title,
    Puzzle(Result<Line>),
}

/// A row of our own JSON output.
#[derive(Deserialize)]
struct Record {
    state: String,
}

impl LineReader {
    pub fn new(window: Window) -> LineReader {
        LineReader { window, after_puzzle: false }
    }

    fn classify(&self, row: &str) -> Row {
        let text = row.trim_matches(is_spacing);
        if LOST_CELL.is_match(text) {
            return Row::Puzzle(Err(bad_input("a cell is empty or holds a spreadsheet error")));
        }
        let is_remark = ["#", "//", "```"].iter().any(|mark| text.starts_with(mark));
        if is_remark || text.chars().all(is_ruling) {
            return Row::Blank;
        }
        if let Ok(Record { state }) = serde_json::from_str(text) {
            return Row::Puzzle(state.parse().map_err(bad_input));
        }
        let label = LABEL.captures(row).map_or(0, |found| {
            (found.name("line")).map_or(found.get_match().end(), |line| line.start())
        });
        // Spaces in place of the label keep the columns of error messages true.
        let line = (" ".repeat(row[..label].chars().count()) + &row[label..]).parse();
        if line.is_err() && is_prose(text) && (!self.after_puzzle || text.ends_with(':')) {
            return Row::Title;
        }
        Row::Puzzle(line.map_err(bad_input))
    }
}

impl Reader for LineReader {
    type Puzzle = Task;

    fn read(&mut self, chunk: &Chunk) -> Vec<Entry<Task>> {
        let mut entries = Vec::new();
        for row in chunk.lines() {
            let kind = match row.text() {
                Ok(text) => self.classify(text),
                Err(error) => Row::Puzzle(Err(error)),
            };
            self.after_puzzle = matches!(kind, Row::Puzzle(_));
            match kind {
                Row::Blank => {}
                Row::Title => notice(format_args!("note: line {}: skipped a title", row.number)),
                Row::Puzzle(line) => entries.push(Entry {
                    line: Some(row.number),
                    puzzle: line.and_then(|line| Task::new(line, self.window)),
                }),
            }
        }
        entries
    }
}

fn is_ruling(c: char) -> bool {
    "-=_*,;|\"".contains(c) || is_spacing(c)
}

fn is_prose(text: &str) -> bool {
    text.matches(char::is_alphabetic).count() > 1 && !PUZZLE.is_match(text)
}
