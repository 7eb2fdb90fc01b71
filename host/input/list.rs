//! Lists: a puzzle on each line or over several, perhaps numbered and under titles.

use std::mem;

use itertools::Itertools;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::watch::Watch;
use rayon::prelude::*;

use super::columns::Choice;
use super::entry::{Entry, Excerpt, Origin, offset};
use super::json::{self, Document};
use super::json_row::RowShape;
use super::parser::{Fit, Parser, Reading, is_comment};
use super::skips::{Skips, counted};
use crate::Error;

const TITLES_NAMED: usize = 10;
/// The lines that one thread takes at a time.
pub const SHARE: usize = 512;

pub struct List<P: Parser> {
    pub parser: P,
    pub watch: Watch,
    pub choice: Option<Choice>,
    pub skips: Skips,
    /// The lines read so far.
    pub lines: usize,
    entries: Vec<Entry<P::Puzzle>>,
    /// The rows so far of a puzzle that spans lines, with their numbers.
    rows: Vec<(usize, Excerpt)>,
    /// Words in the midst of puzzles are more likely a slip than a title, and must not vanish.
    /// Among numbered lines, the missing number tells.
    after_unnumbered: bool,
    /// The indent of the latest labelled puzzle, and the last line that may be part of it.
    labelled: Option<(usize, usize)>,
    titles: usize,
    /// Whether the lines stand above a table, where whatever holds no puzzle is a title.
    above_table: bool,
}

impl<P: Parser> List<P> {
    pub fn new(parser: P, watch: Watch) -> Self {
        List {
            parser,
            watch,
            choice: None,
            skips: Skips::default(),
            lines: 0,
            entries: Vec::new(),
            rows: Vec::new(),
            after_unnumbered: false,
            labelled: None,
            titles: 0,
            above_table: false,
        }
    }

    /// The entries that these lines complete.
    pub fn read(&mut self, text: &str) -> Vec<Entry<P::Puzzle>> {
        let text = Excerpt::from(text);
        let lines = split_lines(&text);
        let readings = match P::IN_CELLS {
            true => lines.iter().map(|line| judge(&mut self.parser, None, line)).collect_vec(),
            false => (lines.par_iter().with_min_len(SHARE))
                .map_init(
                    || (self.parser.clone(), self.choice.is_none().then(RowShape::default)),
                    |(parser, shape), line| judge(parser, shape.as_mut(), line),
                )
                .collect(),
        };
        self.entries.reserve(lines.len());
        let is_alone = self.lines == 0 && text.trim().lines().nth(1).is_none();
        for (line, judged) in lines.into_iter().zip(readings) {
            self.lines += 1;
            let reading = match judged {
                Judged::Plain(puzzle) if self.rows.is_empty() => {
                    let origin = Origin::at(self.lines, text.share(line));
                    self.entries.push(Entry { origin, puzzle: Ok(puzzle) });
                    self.after_unnumbered = true;
                    continue;
                }
                Judged::Plain(puzzle) => {
                    Reading::Puzzle { text: line, puzzle: Ok(puzzle), numbered: false }
                }
                Judged::Field(field) => {
                    self.end_rows();
                    let origin = Origin::at(self.lines, text.share(field.0));
                    self.entries.push(Entry { origin, puzzle: Ok(field.1) });
                    self.after_unnumbered = true;
                    continue;
                }
                Judged::Object => {
                    self.take_object(line, !is_alone);
                    continue;
                }
                Judged::Other(other) => *other,
            };
            if self.rows.is_empty() || !self.gather(&text, line, &reading) {
                self.take(&text, line, reading);
            }
        }
        mem::take(&mut self.entries)
    }

    /// The entries among the lines above a table.
    pub fn read_titles(&mut self, text: &str) -> Vec<Entry<P::Puzzle>> {
        self.above_table = true;
        let mut entries = self.read(text);
        self.end_rows();
        entries.append(&mut self.entries);
        entries
    }

    /// The entries that the end of the file completes.
    pub fn finish(&mut self) -> Vec<Entry<P::Puzzle>> {
        if let Some(more @ 1..) = mem::take(&mut self.titles).checked_sub(TITLES_NAMED) {
            self.watch.notice(format!("skipped {}", counted(more, "more title")));
        }
        mem::take(&mut self.skips).tell(self.parser.name(), &self.watch);
        self.end_rows();
        mem::take(&mut self.entries)
    }

    /// Takes the puzzles of a line of JSON. `is_row` says that other lines stand with it.
    fn take_object(&mut self, line: &str, is_row: bool) {
        self.end_rows();
        self.after_unnumbered = true;
        let List { parser, choice, skips, entries, lines, .. } = self;
        let found = Document::new(line, *lines - 1)
            .and_then(|document| document.puzzles(is_row, choice.as_ref(), parser, skips));
        match found {
            Ok(found) => entries.extend(found.into_iter().map(|pending| pending.parse(parser))),
            Err(fault) => {
                entries.push(Entry { origin: Origin::at(*lines, line), puzzle: Err(fault) })
            }
        }
    }

    /// Whether a line, or one of its cells, seems meant as a puzzle.
    fn holds_puzzle(&mut self, line: &str) -> bool {
        let cells = line.split([',', ';', '\t']).map(|cell| cell.trim_matches(['"', ' ']));
        cells.chain([line]).any(|text| self.parser.resembles(text))
    }

    fn take(&mut self, lines: &Excerpt, line: &str, reading: Reading<P::Puzzle>) {
        let may_be_title = !mem::take(&mut self.after_unnumbered);
        let (text, puzzle, numbered) = match reading {
            Reading::Blank => {
                if is_comment(line)
                    && self.parser.resembles(line.trim_start_matches(['#', '/', ' ']))
                {
                    self.skips.commented.add(self.lines);
                }
                return;
            }
            Reading::Empty => return self.skips.empty.add(self.lines),
            Reading::Prose { .. } | Reading::Puzzle { puzzle: Err(_), .. }
                if self.above_table && !self.holds_puzzle(line) =>
            {
                return self.skip("title", line);
            }
            Reading::Heading => return self.skip("column names", line),
            Reading::Row { text, whole: true } if !may_be_title => {
                (text, self.parser.parse(text), false)
            }
            Reading::Row { text, .. } => return self.rows.push((self.lines, lines.share(text))),
            Reading::Prose { numbered, .. }
                if !numbered && may_be_title || line.trim_end().ends_with(':') =>
            {
                return self.skip("title", line);
            }
            Reading::Prose { fault, numbered } => (line, Err(fault), numbered),
            Reading::Puzzle { text, puzzle, numbered } => (text, puzzle, numbered),
        };
        let puzzle = if numbered || offset(line, text) > indent(line) {
            // A row of a table does not wrap.
            let may_wrap = !P::IN_CELLS && puzzle.is_ok() && !line.trim_start().contains('\t');
            self.labelled = may_wrap.then_some((indent(line), self.lines));
            puzzle
        } else {
            self.refuse_wrapped(self.lines, line).and(puzzle)
        };
        let mut origin = Origin::at(self.lines, lines.share(text));
        origin.solve = numbered.then(|| solve_number(&line[..offset(line, text)])).flatten();
        self.entries.push(Entry { origin, puzzle });
        self.after_unnumbered = !numbered;
    }

    /// The line above may have its answer already, so the two cannot be joined.
    fn refuse_wrapped(&mut self, number: usize, line: &str) -> Result<(), Error> {
        match &mut self.labelled {
            Some((above, last)) if number == *last + 1 && indent(line) > *above => {
                *last = number;
                Err(Error::bad_input(
                    "this may be the rest of the line above, whose answer is then wrong; \
                     put each puzzle on one line",
                ))
            }
            _ => Ok(()),
        }
    }

    fn skip(&mut self, what: &str, line: &str) {
        self.titles += 1;
        if self.titles <= TITLES_NAMED {
            let title = quote(&line.trim().replace('\t', " "));
            self.watch.notice(format!("line {}: skipped the {what} \"{title}\"", self.lines));
        }
    }

    /// Whether the line belongs with the rows above it.
    fn gather(&mut self, lines: &Excerpt, line: &str, reading: &Reading<P::Puzzle>) -> bool {
        let fit = self.parser.fit(self.rows.len(), &self.rows[0].1, line, reading);
        if let Fit::Row | Fit::LastRow = fit {
            let row = if let Reading::Row { text, .. } = reading { text } else { line };
            self.rows.push((self.lines, lines.share(row)));
        }
        self.after_unnumbered = matches!(fit, Fit::LastRow);
        if let Fit::LastRow | Fit::Apart = fit {
            self.end_rows();
        }
        !matches!(fit, Fit::Apart)
    }

    fn end_rows(&mut self) {
        let rows = mem::take(&mut self.rows);
        let Some(&(first, _)) = rows.first() else { return };
        let text = rows.iter().map(|(_, row)| &**row).join("\n");
        match self.parser.join(&text) {
            Some(puzzle) => self.entries.push(Entry { origin: Origin::at(first, &*text), puzzle }),
            None => {
                for (number, row) in rows {
                    let puzzle = self.refuse_wrapped(number, &row).and(self.parser.parse(&row));
                    self.entries.push(Entry { origin: Origin::at(number, row), puzzle });
                }
            }
        }
    }
}

/// Small, since moving these about is much of the work of reading a long list.
enum Judged<'a, T> {
    Plain(T),
    /// A line of JSON that has been read, and one that has not.
    Field(Box<(&'a str, T)>),
    Object,
    Other(Box<Reading<'a, T>>),
}

fn judge<'a, P: Parser>(
    parser: &mut P,
    shape: Option<&mut RowShape>,
    line: &'a str,
) -> Judged<'a, P::Puzzle> {
    match parser.plain(line) {
        Some(puzzle) => Judged::Plain(puzzle),
        None if json::is_object(line) => (shape.and_then(|shape| shape.read(line, parser)))
            .map_or(Judged::Object, |field| Judged::Field(Box::new(field))),
        None => Judged::Other(Box::new(parser.read_line(line))),
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The number of a label that has a time too, as `12. 3.45` in csTimer's text.
fn solve_number(label: &str) -> Option<u32> {
    label.split_once('.').filter(|(_, time)| time.contains('.'))?.0.trim().parse().ok()
}

/// As `split_terminator`, which takes four times as long over short lines.
fn split_lines(text: &str) -> Vec<&str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes());
    let mut lines = ends.map(|end| &text[mem::replace(&mut start, end + 1)..end]).collect_vec();
    lines.extend(Some(&text[start..]).filter(|last| !last.is_empty()));
    lines
}
