//! Headings over a puzzle that takes a column for each cell, such as `id,c1,c2,c3`.

use std::ops::Range;

use itertools::Itertools;
use permafrost_puzzles::notation::is_spacing;

use super::entry::offset;

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// Names of an index that begin no title.
const INDEX_NAMES: [&str; 6] = ["id", "idx", "index", "no.", "nr", "nr."];
const VAGUE_INDEX_NAMES: [&str; 10] =
    ["", "#", "i", "n", "no", "num", "number", "row", "level", "case"];
/// Names that stand over all the columns to their right, whatever the index is called.
const SPANNING_NAMES: [&str; 12] = [
    "board", "cells", "grid", "lights", "line", "numbers", "permutation", "puzzle", "sequence",
    "start", "state", "values",
];
/// Names of what is known about a puzzle, in columns after its cells.
const REMARK_NAMES: [&str; 8] =
    ["comment", "distance", "length", "moves", "notes", "presses", "solution", "time"];
/// Room to name each column of the widest board.
const MAX_BYTES: usize = 64 << 10;

/// Which columns of the rows below hold cells.
#[derive(Clone, Default)]
pub struct Heading {
    /// `None` if spaces part the columns.
    delimiter: Option<char>,
    columns: usize,
    cells: Range<usize>,
    /// Whether the cells run to the end of a row, however long.
    is_open: bool,
    /// Whether rows may begin with a number that has no name, as R and pandas print them.
    unnamed_index: bool,
}

impl Heading {
    /// A line whose names count up, or whose first or last name is that of an index.
    pub fn read(line: &str) -> Option<Heading> {
        if line.len() > MAX_BYTES {
            return None;
        }
        Heading::with_run(line).or_else(|| {
            let delimiter = DELIMITERS.into_iter().find(|&d| line.contains(d));
            let names = fields(line, delimiter);
            let is_word =
                |name: &&str| name.contains(|c: char| c.is_alphabetic() && !"xX".contains(c));
            let columns = names.len();
            let cells = match names[..] {
                [first, _, ref rest @ ..] if is_index(first) => {
                    1..columns
                        - rest.iter().rev().take_while(|name| is_among(name, &REMARK_NAMES)).count()
                }
                [_, _, .., last] if is_index(last) => 0..columns - 1,
                _ => return None,
            };
            let rest = &names[cells.clone()];
            let is_sure = is_among(names[0], &INDEX_NAMES);
            let is_open = columns == 2
                && delimiter.is_some()
                && (is_sure || is_among(rest[0], &SPANNING_NAMES));
            let heading = Heading { delimiter, columns, cells, is_open, unnamed_index: false };
            ((is_sure || delimiter.is_some()) && rest.iter().all(is_word)).then_some(heading)
        })
    }

    /// Whether the cells begin in the first column.
    pub fn is_bare(&self) -> bool {
        self.cells.start == 0
    }

    /// Whether one name stands over all the cells, as in `id,board`.
    pub fn has_one_name(&self) -> bool {
        self.cells.len() == 1
    }

    /// Whether a puzzle below this line may take several columns.
    pub fn spans(line: &str) -> bool {
        Heading::read(line).is_some_and(|it| it.is_open || Heading::with_run(line).is_some())
    }

    fn with_run(line: &str) -> Option<Heading> {
        // R prints a matrix under `[,1] [,2]`.
        let delimiter = DELIMITERS.into_iter().find(|&d| line.contains(d) && !line.contains("[,"));
        let names = fields(line, delimiter);
        let first = (0..names.len().min(4)).find(|&first| run_length(&names[first..]) > 1)?;
        let cells = first..first + run_length(&names[first..]);
        let is_indented = delimiter.is_none() && line.starts_with("  ");
        // Bare numbers may be cells themselves, as in `0,1` or `easy,1,2,3`.
        let is_indexed = names[..first].iter().all(|name| is_index(name));
        let is_heading = match names[first] {
            "0" | "1" if cells.end < names.len() => false,
            "0" if first == 0 => cells.len() > 2,
            "0" | "1" => is_indexed,
            _ => is_indexed || delimiter.is_some(),
        };
        let unnamed_index = first == 0 && (is_indented || line.starts_with('"'));
        let (columns, is_open) = (names.len(), delimiter.is_some() && cells.end == names.len());
        is_heading.then_some(Heading { delimiter, columns, cells, is_open, unnamed_index })
    }

    /// A row without the columns that hold no cells. One that does not fit the heading stays whole.
    pub fn cells<'a>(&self, row: &'a str) -> &'a str {
        if self.cells.len() == self.columns && !self.unnamed_index {
            return row;
        }
        let fields = fields(row, self.delimiter);
        let kept = match fields.len() {
            count if self.unnamed_index && count == self.columns + 1 => 1..self.cells.end + 1,
            count if self.is_open && count > self.cells.start + 1 => {
                return &row[offset(row, fields[self.cells.start])..];
            }
            count if count == self.columns => self.cells.clone(),
            count
                if self.delimiter.is_some() && (self.cells.end..self.columns).contains(&count) =>
            {
                self.cells.clone()
            }
            _ => return row,
        };
        let last = fields[kept.end - 1];
        &row[offset(row, fields[kept.start])..offset(row, last) + last.len()]
    }
}

/// Slices of the line, without quotes, and without the empty ones at its end.
fn fields(line: &str, delimiter: Option<char>) -> Vec<&str> {
    let line = line.trim_start_matches('|');
    let fields = line.split(|c| delimiter.map_or(is_spacing(c), |delimiter| c == delimiter));
    let fields = fields.map(|field| field.trim_matches(|c| c == '"' || is_spacing(c)));
    let mut fields = fields.filter(|field| delimiter.is_some() || !field.is_empty()).collect_vec();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|other| name.eq_ignore_ascii_case(other))
}

/// `id`, pandas's `Unnamed: 0`, or `Puzzle #`, `puzzle_id` and `PuzzleID` by their last word.
fn is_index(name: &str) -> bool {
    let word = name.rsplit([' ', '_']).next().unwrap_or(name);
    let is_joined = ["ID", "Id"]
        .iter()
        .any(|id| name.strip_suffix(id).is_some_and(|stem| stem.ends_with(char::is_lowercase)));
    is_among(word, &INDEX_NAMES)
        || is_among(word, &VAGUE_INDEX_NAMES)
        || is_joined
        || name == "Unnamed: 0"
}

/// How many names count up from the first: `0 1 2`, `V1 V2 V3` or `A B C`.
fn run_length(names: &[&str]) -> usize {
    let is_stem =
        |stem: &str| stem.is_empty() || stem.contains(|c: char| c == '[' || c.is_alphabetic());
    let counts = ['0', '1'].into_iter().zip(0..).filter_map(|(digit, start)| {
        let (stem, end) = names[0].rsplit_once(digit).filter(|(stem, _)| is_stem(stem))?;
        let is_next = |(name, n): &(&&str, usize)| **name == format!("{stem}{n}{end}");
        (["", "]"].contains(&end)).then(|| names.iter().zip(start..).take_while(is_next).count())
    });
    let letters = names.iter().zip('a'..='z');
    let letters = letters.take_while(|(name, letter)| name.to_lowercase() == letter.to_string());
    counts.chain([letters.count()]).max().unwrap_or(0)
}
