//! Tables with a column of puzzles, such as csTimer's CSV.

use csv::{ReaderBuilder, StringRecord};
use permafrost_puzzles::message::Message;
use permafrost_puzzles::notation::is_spacing;
use permafrost_puzzles::watch::Watch;

use super::document::{Record, counted};
use super::entry::{Origin, offset};
use super::events::{EVENT_NAMES, Events, names_a_puzzle};
use super::heading::Heading;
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
    name: String,
    /// csTimer's column of solve numbers.
    solve: Option<usize>,
    events: Vec<(&'static str, usize)>,
    mode: Option<usize>,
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

/// The header among the first lines, if one names a column of puzzles.
pub fn find_header<P: Parser>(start: &str, parser: &P, chosen: Option<&str>) -> Option<Header> {
    start.lines().take(HEADER_WITHIN).enumerate().find_map(|(titles, line)| {
        let mut present = DELIMITERS.into_iter().filter(|d| line.as_bytes().contains(d));
        present.find_map(|delimiter| {
            let fields = rows(line, delimiter).next()?;
            let place = |name| fields.iter().position(|field| is_named(field, name));
            let (column, name) = match chosen {
                Some(name) => (place(name)?, name),
                None => parser.columns().iter().find_map(|&n| Some((place(n)?, n)))?,
            };
            let end = offset(start, line) + line.len();
            let first = |other| rows(&start[end..], other).find(|row| !is_filler(row.as_slice()));
            // One phone timer writes a header with commas over rows with semicolons.
            let fits = |&other: &u8| {
                first(other).is_some_and(|row| match P::IN_CELLS {
                    true => row.len() > 1 && row.get(column).is_some_and(|f| f.trim().len() > 1),
                    false => row.len() == fields.len(),
                })
            };
            let fitting = [delimiter].into_iter().chain(DELIMITERS).find(fits);
            let is_over_cells =
                Heading::spans(line) || first(delimiter).is_some() && fitting.is_none();
            (!P::IN_CELLS || !is_over_cells).then(|| Header {
                titles,
                end,
                delimiter: fitting.unwrap_or(delimiter),
                column,
                name: name.into(),
                solve: place("Time").and(place("No.")),
                events: EVENT_NAMES
                    .into_iter()
                    .filter(|_| !P::IN_CELLS)
                    .filter_map(|name| Some((name, place(name)?)))
                    .collect(),
                mode: place("mode"),
            })
        })
    })
}

/// The puzzles of a table that has `above` lines before `text`.
pub fn read(
    text: &str,
    above: usize,
    header: &Header,
    parser: &mut impl Parser,
    watch: &Watch,
) -> Vec<Record> {
    let body = &text[header.end..];
    let event_column = header.events.iter().find_map(|&(name, column)| {
        let names = |row: StringRecord| row.get(column).is_some_and(|it| names_a_puzzle(name, it));
        rows(body, header.delimiter).any(names).then_some(column)
    });
    let mut events = Events::new(parser.name());
    let (mut records, mut empty, mut foreign) = (Vec::new(), 0, Vec::new());
    for row in rows(body, header.delimiter) {
        let cell = |column: Option<usize>| Some(row.get(column?)?.trim_matches(is_spacing));
        let field = cell(Some(header.column));
        let text = field.unwrap_or_default();
        let event = cell(event_column).filter(|event| !event.is_empty());
        let is_cells = || header.column == 0 && text.len() > 3 && text.contains('/');
        if is_filler(row.as_slice()) && !(is_cells() && parser.parse(text).is_ok())
            || is_named(text, &header.name)
            || event.is_some_and(|event| !events.admit(event))
        {
            continue;
        } else if field == Some("") {
            empty += 1;
            continue;
        } else if let Some(why) = header.solve.and_then(|_| parser.foreign(text))
            && event.is_none()
        {
            foreign.push(why);
            continue;
        }
        let place = match field {
            Some(field) => (field.contains('\n'))
                .then(|| "this field runs over several lines, so a quote may be left open".into()),
            None => Some(format!("this row has no {} column", header.name).into()),
        };
        // The reader places a row before the blank lines that precede it.
        let start = row.position().expect("the row was read");
        let blank = body[start.byte() as usize..].bytes().take_while(|&b| b == b'\n').count();
        let line = above + header.titles + start.line() as usize + blank;
        let text = parser.in_mode(text.into(), cell(header.mode).unwrap_or_default());
        let solve = cell(header.solve).and_then(|number| number.parse().ok());
        records.push(Record { origin: Origin { solve, ..Origin::at(line, &*text) }, place });
    }
    let tell = |count, noun, mut why: Message| {
        why.text = format!("skipped {} {}", counted(count, noun), why.text);
        (count > 0).then(|| watch.notice(why))
    };
    tell(header.titles, "line", "above the header".into());
    tell(empty, "row", "with no puzzle".into());
    foreign.first().and_then(|why| tell(foreign.len(), "scramble", why.clone()));
    events.tell(watch);
    records
}
