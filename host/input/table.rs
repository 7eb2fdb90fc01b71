//! Tables, with a header or without: finding where one starts, and its rows as records.

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;
use permafrost_puzzles::notation::is_spacing;

use super::columns::Choice;
use super::entry::offset;
use super::events::Label;
use super::heading::Heading;
use super::json;
use super::parser::{Parser, Reading, is_comment, is_filler};
use super::record::{Field, Record, Records, plain_name, rank};
use super::skips::Skips;

/// The lines in which a table must show itself.
const LINES_SEEN: usize = 50;
const DELIMITERS: [u8; 4] = *b"\t;,|";

/// How a table lies in a text.
pub struct Layout {
    /// The byte at which its header starts, or else its first row.
    pub start: usize,
    /// The byte at which its rows start.
    body: usize,
    delimiter: u8,
    /// Empty where a column has no name.
    names: Vec<String>,
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    // Text that is in memory, with rows of any length, gives no error.
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// A cell without its padding or Markdown's backticks. After `, ` the CSV reader leaves quotes in place.
fn bare(cell: &str) -> &str {
    let cell = cell.trim_matches(is_spacing);
    ['"', '`'].into_iter().find_map(|it| cell.strip_prefix(it)?.strip_suffix(it)).unwrap_or(cell)
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    rows(line, delimiter).next().iter().flatten().map(|cell| bare(cell).to_owned()).collect()
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

impl Layout {
    /// Whether it is one line with several puzzles, such as `R, U`: more likely a slip than a table.
    pub fn is_slip(&self, text: &str, parser: &mut impl Parser) -> bool {
        let puzzles = cells(text, self.delimiter).into_iter().filter(|cell| parser.resembles(cell));
        text.trim().lines().count() == 1 && puzzles.count() > 1
    }

    /// The table that starts among the first lines, if one does.
    pub fn find<P: Parser>(text: &str, choice: Option<&Choice>, parser: &P) -> Option<Layout> {
        let lines = text.lines().filter(|line| !line.trim().is_empty()).take(LINES_SEEN);
        let lines = lines.take_while(|line| !json::is_object(line)).collect_vec();
        (lines.iter().find_map(|line| Layout::under_known_name(text, line, choice, parser)))
            .or_else(|| Layout::by_content(text, &lines, choice.is_some(), parser.clone()))
    }

    fn under_known_name<P: Parser>(
        text: &str,
        line: &str,
        choice: Option<&Choice>,
        parser: &P,
    ) -> Option<Layout> {
        let (start, body) = (offset(text, line), offset(text, line) + line.len());
        let is_wanted = |name: &String| match choice {
            Some(choice @ Choice::Name(_)) => choice.is(name, 0),
            _ => parser.columns().contains(&&*plain_name(name)),
        };
        let present = DELIMITERS.into_iter().filter(|d| line.as_bytes().contains(d));
        present.chain(choice.map(|_| b'\t')).find_map(|delimiter| {
            let names = cells(line, delimiter);
            let column = names.iter().position(is_wanted)?;
            let first = |other| rows(&text[body..], other).find(|row| !is_filler(row.as_slice()));
            // Some programs write a header with commas over rows with semicolons.
            let fits = |&other: &u8| {
                first(other).is_some_and(|row| match P::IN_CELLS {
                    true => row.len() > 1 && row.get(column).is_some_and(|f| f.trim().len() > 1),
                    false => row.len() == names.len(),
                })
            };
            let fitting = [delimiter].into_iter().chain(DELIMITERS).find(fits);
            let is_over_cells = P::IN_CELLS
                && choice.is_none()
                && (Heading::spans(line) || first(delimiter).is_some() && fitting.is_none());
            let delimiter = fitting.unwrap_or(delimiter);
            (!is_over_cells).then_some(Layout { start, body, delimiter, names })
        })
    }

    /// A table has more lines with a puzzle in one cell than lines that are a puzzle as they stand.
    fn by_content<P: Parser>(
        text: &str,
        lines: &[&str],
        is_asked: bool,
        mut parser: P,
    ) -> Option<Layout> {
        let mut is_listed = |line: &&str| {
            !is_asked
                && match parser.read_line(line) {
                    Reading::Puzzle { puzzle, .. } => puzzle.is_ok(),
                    Reading::Row { text, .. } => {
                        !P::IN_CELLS || !text.contains(char::is_alphabetic)
                    }
                    _ => false,
                }
        };
        let (listed, others): (Vec<&str>, Vec<&str>) =
            lines.iter().copied().partition(&mut is_listed);
        let others = others.into_iter().filter(|line| !is_commented(line)).collect_vec();
        let mut rows_by = |delimiter: u8| {
            let split = others.iter().filter(|line| line.as_bytes().contains(&delimiter));
            let split = split.map(|&line| (line, cells(line, delimiter)));
            let rows = split.filter(|(_, cells)| {
                cells.iter().any(|it| parser.reads(it) && parser.resembles(it))
            });
            (delimiter, rows.collect_vec())
        };
        let (delimiter, rows) =
            DELIMITERS.map(&mut rows_by).into_iter().rev().max_by_key(|(_, rows)| rows.len())?;
        let widths = rows.iter().map(|(_, cells)| cells.len()).counts();
        let (width, _) =
            widths.into_iter().max_by_key(|&(width, count)| (count, usize::MAX - width))?;
        if rows.len() <= listed.len() {
            return None;
        }
        // A header's names may pass for moves, as `URL` and `UFR` do, but not over every puzzle.
        let (first, top) = &rows[0];
        let is_named_first = top.iter().all(|it| it.chars().all(char::is_alphabetic))
            && rows.get(1).is_some_and(|(_, below)| {
                top.iter()
                    .zip(below)
                    .any(|(name, it)| parser.resembles(it) && !parser.resembles(name))
            });
        let above = lines.iter().take_while(|line| {
            offset(text, line) < offset(text, first) + usize::from(is_named_first)
        });
        let above = above.map(|&line| (line, cells(line, delimiter)));
        let above = above
            .filter(|(_, cells)| filled(cells) > 1 || cells.len() == width && cells[0].is_empty())
            .collect_vec();
        let is_name = |cell: &String| !cell.starts_with(|c: char| c.is_ascii_digit());
        let headers =
            above.iter().filter(|(_, cells)| cells.iter().all(is_name) && filled(cells) > 0);
        Some(match headers.rev().max_by_key(|(_, cells)| (cells.len() == width, filled(cells))) {
            Some((line, names)) => {
                let (start, mut names) = (offset(text, line), names.clone());
                names.resize(names.len().max(width * usize::from(rows.len() > 1)), String::new());
                Layout { start, body: start + line.len(), delimiter, names }
            }
            None => {
                let first_row = above.iter().find(|(_, cells)| cells.len() == width);
                let start = offset(text, first_row.map_or(*first, |(line, _)| line));
                Layout { start, body: start, delimiter, names: vec![String::new(); width] }
            }
        })
    }
}

/// `#1` numbers a row.
fn is_commented(line: &str) -> bool {
    is_comment(line)
        && !line.trim_start().trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit())
}

pub struct Table<'a, P> {
    body: &'a str,
    layout: &'a Layout,
    /// The line on which the body starts.
    first_line: usize,
    event: Option<(usize, Label)>,
    /// A timer's column of solve numbers.
    solve: Option<usize>,
    /// The lines that the latest pass left out: the header again, and puzzles in comments.
    headers: Vec<usize>,
    commented: Vec<usize>,
    parser: P,
}

impl<'a, P: Parser> Table<'a, P> {
    /// The table in `text`, which has `above` lines before the table's start.
    pub fn new(text: &'a str, layout: &'a Layout, above: usize, parser: P) -> Self {
        let body = &text[layout.body..];
        let labels = layout.names.iter().map(|name| Label::of(name)).enumerate();
        let holds_events = |&(column, label): &(usize, Label)| {
            let rows = rows(body, layout.delimiter).filter(|row| !is_filler(row.as_slice()));
            let rows = rows.take(if label == Label::Other { 20 * LINES_SEEN } else { usize::MAX });
            label
                .names_puzzles(rows.map(|row| bare(row.get(column).unwrap_or_default()).to_owned()))
        };
        let event = labels.filter(|_| !P::IN_CELLS).sorted_by_key(|&(_, it)| it).find(holds_events);
        let place = |name| layout.names.iter().position(|it| it.eq_ignore_ascii_case(name));
        let solve = place("Time").and(place("No."));
        let (headers, commented) = Default::default();
        Table { body, layout, first_line: above + 1, event, solve, headers, commented, parser }
    }

    /// Counts the lines that are no records, once the records have been gone through.
    pub fn count_skips(&self, skips: &mut Skips) {
        if self.layout.body > self.layout.start && !self.has_known_name() {
            skips.headers.add(self.first_line);
        }
        self.headers.iter().for_each(|&line| skips.headers.add(line));
        self.commented.iter().for_each(|&line| skips.commented.add(line));
    }

    fn has_known_name(&self) -> bool {
        self.layout.names.iter().any(|name| rank(name, self.parser.columns()).is_some())
    }

    fn lines(&self) -> impl Iterator<Item = (usize, StringRecord)> + use<'a, P> {
        let (body, first_line) = (self.body, self.first_line);
        rows(body, self.layout.delimiter).map(move |row| {
            // The CSV reader places a row before the blank lines that precede it.
            let start = row.position().expect("the row was read");
            let blank = body[start.byte() as usize..].bytes().take_while(|&b| b == b'\n').count();
            (first_line + start.line() as usize - 1 + blank, row)
        })
    }

    /// Files that were joined have the header again.
    fn is_header(&self, row: &StringRecord) -> bool {
        filled(&self.layout.names) > 0 && row.iter().map(bare).eq(&self.layout.names)
    }

    /// A Lights Out board may begin with `#`.
    fn is_filler(&mut self, row: &StringRecord) -> bool {
        let (all, first) = (row.as_slice(), bare(row.get(0).unwrap_or_default()));
        let is_board = P::IN_CELLS && first.len() > 3 && self.parser.resembles(first);
        is_filler(all) && !is_board && (is_commented(all) || !is_comment(all))
    }

    fn fault(&mut self, row: &StringRecord) -> Option<String> {
        let (width, delimiter) = (self.layout.names.len(), char::from(self.layout.delimiter));
        let mut swallowed = row.iter().flat_map(|cell| cell.lines().skip(1));
        let is_row = |line: &str| {
            line.contains(delimiter)
                && line.split(delimiter).any(|it| self.parser.resembles(bare(it)))
        };
        if swallowed.any(is_row) {
            Some("a quote is left open, so this row runs on into the rows below".into())
        } else if row.iter().skip(width).any(|cell| !bare(cell).is_empty()) {
            Some(format!(
                "this row has {} cells, but the table has {width} columns; put quotes round a cell that holds {delimiter:?}",
                row.len()
            ))
        } else {
            None
        }
    }
}

impl<P: Parser> Records for Table<'_, P> {
    fn each(&mut self, visit: &mut dyn FnMut(&Record)) {
        self.visit(false, visit);
    }

    fn survey(&mut self, visit: &mut dyn FnMut(&Record)) {
        self.visit(self.event.is_none(), visit);
    }
}

impl<P: Parser> Table<'_, P> {
    fn visit(&mut self, until_full_row: bool, visit: &mut dyn FnMut(&Record)) {
        (self.headers, self.commented) = Default::default();
        for (line, row) in self.lines() {
            if self.is_header(&row) {
                self.headers.push(line);
                continue;
            } else if self.is_filler(&row) {
                let holds_puzzle = row.iter().any(|cell| self.parser.resembles(bare(cell)));
                self.commented.extend(holds_puzzle.then_some(line));
                continue;
            }
            let named = (1..).zip(&self.layout.names).zip(&row);
            let field = |((number, name), cell)| Field {
                name: String::as_str(name),
                number,
                text: Some(bare(cell).into()),
                line,
            };
            let cell = |column| row.get(column).map(bare);
            visit(&Record {
                fields: &named.map(field).collect_vec(),
                // Looking up an empty name is slow: `memcmp` stalls on its dangling pointer.
                group: "table",
                is_row: true,
                event: self.event.and_then(|(column, label)| match label {
                    Label::Other => Label::Event.event(cell(column)?),
                    label => label.event(cell(column)?),
                }),
                line,
                fault: self.fault(&row).as_deref(),
                solve: self.solve.and_then(|column| cell(column)?.parse().ok()),
                ..Record::default()
            });
            if until_full_row && row.len() >= self.layout.names.len() {
                return;
            }
        }
    }
}
