//! Tables with a column of puzzles, such as csTimer's CSV.

use csv::{ReaderBuilder, StringRecord};
use permafrost_puzzles::message::Message;
use permafrost_puzzles::notation::is_spacing;
use permafrost_puzzles::watch::Watch;

use super::document::{Record, counted};
use super::entry::{Origin, offset};
use super::parser::{Parser, is_filler};

/// How far down the header may stand, below titles.
const HEADER_WITHIN: usize = 20;
const DELIMITERS: [u8; 4] = *b";,\t|";

pub struct Header {
    /// The lines above it.
    titles: usize,
    /// The byte at which it ends.
    end: usize,
    delimiter: u8,
    column: usize,
    name: &'static str,
    /// csTimer's column of solve numbers.
    solve: Option<usize>,
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    // Text that is in memory, with rows of any length, gives no error.
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

fn is_named(field: &str, name: &str) -> bool {
    field.trim_matches(|c| c == '"' || is_spacing(c)).eq_ignore_ascii_case(name)
}

/// The header among the first lines, if one names a column of these.
pub fn find_header(start: &str, names: &[&'static str]) -> Option<Header> {
    start.lines().take(HEADER_WITHIN).enumerate().find_map(|(titles, line)| {
        let mut present = DELIMITERS.into_iter().filter(|d| line.as_bytes().contains(d));
        present.find_map(|delimiter| {
            let fields = rows(line, delimiter).next()?;
            let place = |name| fields.iter().position(|field| is_named(field, name));
            let (column, name) = names.iter().find_map(|&name| Some((place(name)?, name)))?;
            let (end, solve) = (offset(start, line) + line.len(), place("Time").and(place("No.")));
            Some(Header { titles, end, delimiter, column, name, solve })
        })
    })
}

/// The puzzles of a table that has `above` lines before `text`.
pub fn read(
    text: &str,
    above: usize,
    header: &Header,
    parser: &impl Parser,
    watch: &Watch,
) -> Vec<Record> {
    let body = &text[header.end..];
    let (mut records, mut empty, mut foreign) = (Vec::new(), 0, 0);
    for row in rows(body, header.delimiter) {
        let place = match row.get(header.column) {
            _ if is_filler(row.as_slice()) => continue,
            Some(field) if is_named(field, header.name) => continue,
            Some(field) if field.chars().all(is_spacing) => {
                empty += 1;
                continue;
            }
            Some(field) if header.solve.is_some() && parser.is_foreign(field) => {
                foreign += 1;
                continue;
            }
            Some(field) => (field.contains('\n'))
                .then(|| "this field runs over several lines, so a quote may be left open".into()),
            None => Some(format!("this row has no {} column", header.name).into()),
        };
        // The reader places a row before the blank lines that precede it.
        let start = row.position().expect("the row was read");
        let blank = body[start.byte() as usize..].bytes().take_while(|&b| b == b'\n').count();
        let line = above + header.titles + start.line() as usize + blank;
        let mut origin = Origin::at(line, row.get(header.column).unwrap_or_default().trim());
        origin.solve = header.solve.and_then(|column| row.get(column)?.parse().ok());
        records.push(Record { origin, place });
    }
    let skipped = |count, noun, why| {
        (count > 0).then(|| Message::from(format!("skipped {} {why}", counted(count, noun))))
    };
    let notices = [
        skipped(header.titles, "line", "above the header"),
        skipped(empty, "row", "with no puzzle"),
        skipped(foreign, "scramble", "that seem meant for a larger cube")
            .map(|message| message.remedy("scramble", "")),
    ];
    notices.into_iter().flatten().for_each(|message| watch.notice(message));
    records
}
