//! Tables with a column of scrambles or stickers, such as csTimer's CSV.

use anyhow::Result;
use csv::{ReaderBuilder, StringRecord};
use permafrost_puzzles::cube::{CubeParser, Form, Held};
use permafrost_puzzles::notation::is_spacing;

use super::line::is_comment;
use crate::cli::batch::Entry;
use crate::cli::commands::cube::{counted, reading::refused};
use crate::cli::failure::bad_input;
use crate::cli::output::notice;

/// How far down the header may stand, below titles.
const HEADER_WITHIN: usize = 20;
const DELIMITERS: [u8; 4] = *b";,\t|";
const SCRAMBLE_COLUMNS: [&str; 1] = ["scramble"];
const STICKER_COLUMNS: [&str; 2] = ["facelets", "stickers"];
/// A 2x2x2 scramble from csTimer is shorter than this, or turns only U, R and F.
const LONGER_THAN_2X2X2: usize = 13;

pub struct Header {
    /// Lines above it.
    titles: usize,
    delimiter: u8,
    column: usize,
    name: &'static str,
    from_cstimer: bool,
}

fn records(text: &str, delimiter: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    builder.from_reader(text.as_bytes()).into_records()
}

fn is_named(field: &str, name: &str) -> bool {
    let field = field.trim_matches(|c| c == '"' || is_spacing(c));
    field.eq_ignore_ascii_case(name)
}

pub fn find_header(start: &str, form: Form) -> Option<Header> {
    let names = match form {
        Form::Either => [&SCRAMBLE_COLUMNS[..], &STICKER_COLUMNS].concat(),
        Form::Scramble => SCRAMBLE_COLUMNS.to_vec(),
        Form::Stickers => STICKER_COLUMNS.to_vec(),
    };
    let mut lines = start.lines().take(HEADER_WITHIN).enumerate();
    lines.find_map(|(titles, line)| {
        let mut present = DELIMITERS.into_iter().filter(|d| line.as_bytes().contains(d));
        present.find_map(|delimiter| {
            let fields = records(line, delimiter).next()?.ok()?;
            let place = |name| fields.iter().position(|field| is_named(field, name));
            let (column, name) = names.iter().find_map(|&name| Some((place(name)?, name)))?;
            Some(Header {
                titles,
                delimiter,
                column,
                name,
                from_cstimer: place("No.").and(place("Time")).is_some(),
            })
        })
    })
}

pub fn read(text: &str, header: &Header, parser: &mut CubeParser) -> Result<Vec<Entry<Held>>> {
    let body = text.splitn(header.titles + 2, '\n').nth(header.titles + 1).unwrap_or_default();
    let (mut entries, mut empty, mut larger) = (Vec::new(), 0, 0);
    for record in records(body, header.delimiter) {
        let record = record.map_err(bad_input)?;
        let field = record.get(header.column);
        let puzzle = match field {
            _ if is_blank(&record) => continue,
            Some(field) if is_named(field, header.name) => continue,
            Some(field) if field.chars().all(is_spacing) => {
                empty += 1;
                continue;
            }
            Some(field)
                if header.from_cstimer && parser.form() == Form::Either && is_larger(field) =>
            {
                larger += 1;
                continue;
            }
            Some(field) => parser.parse(field).map_err(|error| match field.contains('\n') {
                true => bad_input(format_args!(
                    "this field runs over several lines, so a quote may be left open: {error}"
                )),
                false => refused(error),
            }),
            None => Err(bad_input(format_args!("this row has no {} column", header.name))),
        };
        // The reader places a record before the blank lines that precede it.
        let line = record.position().map(|place| {
            let blank = body[place.byte() as usize..].bytes().take_while(|&b| b == b'\n');
            header.titles + 1 + place.line() as usize + blank.count()
        });
        entries.push(Entry { line, puzzle });
    }
    let skipped = [
        (header.titles, "line", "above the header"),
        (empty, "row", "with no cube"),
        (larger, "scramble", "that seem meant for a larger cube; --scramble takes them too"),
    ];
    for (count, noun, why) in skipped.into_iter().filter(|&(count, ..)| count > 0) {
        notice(format_args!("note: skipped {} {why}", counted(count, noun)));
    }
    Ok(entries)
}

/// Empty rows, comments, and the rule under a Markdown header.
fn is_blank(record: &StringRecord) -> bool {
    let all = record.as_slice();
    is_comment(all) || all.chars().all(|c| c == '-' || c == ':' || is_spacing(c))
}

/// csTimer's CSV does not name its puzzle.
fn is_larger(scramble: &str) -> bool {
    scramble.split_whitespace().count() >= LONGER_THAN_2X2X2 && scramble.contains(['D', 'L', 'B'])
}
