//! Lists: a puzzle on each line or over several, perhaps numbered and under titles.

use std::mem;

use itertools::Itertools;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::watch::Watch;
use rayon::prelude::*;

use super::document::counted;
use super::entry::{Entry, Excerpt, Origin, offset};
use super::json;
use super::parser::{Fit, Parser, Reading};

const TITLES_NAMED: usize = 10;
/// The lines that one thread takes at a time.
pub const SHARE: usize = 512;

pub struct List<P: Parser> {
    pub parser: P,
    pub watch: Watch,
    /// The lines read so far.
    pub lines: usize,
    entries: Vec<Entry<P::Puzzle>>,
    /// The rows so far of a puzzle that spans lines, with their numbers.
    rows: Vec<(usize, Excerpt)>,
    /// Words in the midst of puzzles are more likely a slip than a title, and must not vanish.
    /// Among numbered lines, the missing number tells.
    after_unnumbered: bool,
    titles: usize,
}

impl<P: Parser> List<P> {
    pub fn new(parser: P, watch: Watch) -> Self {
        let (entries, rows) = Default::default();
        List { parser, watch, lines: 0, entries, rows, after_unnumbered: false, titles: 0 }
    }

    /// The entries that these lines complete.
    pub fn read(&mut self, text: &str) -> Vec<Entry<P::Puzzle>> {
        let text = Excerpt::from(text);
        let lines = split_lines(&text);
        let readings = match P::IN_CELLS {
            true => lines.iter().map(|line| judge(&mut self.parser, line)).collect_vec(),
            false => (lines.par_iter().with_min_len(SHARE))
                .map_init(|| self.parser.clone(), |parser, line| judge(parser, line))
                .collect(),
        };
        self.entries.reserve(lines.len());
        for (line, judged) in lines.into_iter().zip(readings) {
            self.lines += 1;
            let (reading, field) = match judged {
                Judged::Plain(puzzle) if self.rows.is_empty() => {
                    let origin = Origin::at(self.lines, text.share(line));
                    self.entries.push(Entry { origin, puzzle: Ok(puzzle) });
                    self.after_unnumbered = true;
                    continue;
                }
                Judged::Plain(puzzle) => {
                    (Reading::Puzzle { text: line, puzzle: Ok(puzzle), numbered: false }, None)
                }
                Judged::Other(other) => *other,
            };
            if self.rows.is_empty() || !self.gather(&text, line, &reading) {
                self.take(&text, line, reading, field);
            }
        }
        mem::take(&mut self.entries)
    }

    /// The entries that the end of the file completes.
    pub fn finish(&mut self) -> Vec<Entry<P::Puzzle>> {
        if let Some(more @ 1..) = mem::take(&mut self.titles).checked_sub(TITLES_NAMED) {
            self.watch.notice(format!("skipped {}", counted(more, "more title")));
        }
        self.end_rows();
        mem::take(&mut self.entries)
    }

    fn take(
        &mut self,
        lines: &Excerpt,
        line: &str,
        reading: Reading<P::Puzzle>,
        field: Option<Excerpt>,
    ) {
        let may_be_title = !mem::take(&mut self.after_unnumbered);
        let (text, puzzle, numbered) = match reading {
            Reading::Blank => return,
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
        let mut origin = Origin::at(self.lines, field.unwrap_or_else(|| lines.share(text)));
        origin.solve = numbered.then(|| solve_number(&line[..offset(line, text)])).flatten();
        self.entries.push(Entry { origin, puzzle });
        self.after_unnumbered = !numbered;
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
            None => self.entries.extend(rows.into_iter().map(|(number, row)| Entry {
                puzzle: self.parser.parse(&row),
                origin: Origin::at(number, row),
            })),
        }
    }
}

/// Small, since moving these about is much of the work of reading a long list.
enum Judged<'a, T> {
    Plain(T),
    /// With the puzzle's text, if it had to be taken out of JSON.
    Other(Box<(Reading<'a, T>, Option<Excerpt>)>),
}

fn judge<'a, P: Parser>(parser: &mut P, line: &'a str) -> Judged<'a, P::Puzzle> {
    if let Some(puzzle) = parser.plain(line) {
        return Judged::Plain(puzzle);
    }
    Judged::Other(Box::new(match json::read_line(line, parser) {
        None => (parser.read_line(line), None),
        Some(field) => {
            let input = field.as_deref().ok().map(Excerpt::from);
            let puzzle = field.and_then(|field| parser.parse(&field));
            (Reading::Puzzle { text: line, puzzle, numbered: false }, input)
        }
    }))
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
