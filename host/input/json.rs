//! JSON: the exports of csTimer and TNoodle, an array of puzzles, or an object on each line.
//!
//! Values stay as slices of the text, so what is not used costs no memory, and each knows its line.

use std::collections::BTreeMap;

use itertools::Itertools;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::notation::is_spacing;
use permafrost_puzzles::watch::Watch;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::document::Record;
use super::entry::{Origin, offset};
use super::events::{EVENT_NAMES, Events, names_a_puzzle};
use super::parser::{Parser, is_comment};
use crate::Error;

type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// Whether a file starts as one JSON document does. `[R, U]` and lines of objects do not.
pub fn begins(start: &str, parser: &mut impl Parser) -> bool {
    let lines = start.lines().filter(|line| !is_comment(line));
    let mut marks = lines.clone().flat_map(str::chars).filter(|&c| !is_spacing(c));
    let first = { lines }.find(|line| !line.trim().is_empty()).unwrap_or_default();
    match [marks.next(), marks.next(), marks.next(), marks.next()] {
        [Some('{'), None | Some('"'), ..] => {
            !matches!(read_line(first, parser), Some(Ok(_))) && !first.starts_with("{\"error\"")
        }
        [Some('['), None | Some('{'), ..] => true,
        [Some('['), Some('"'), ..] | [Some('['), Some('['), Some('['), Some('0' | '1')] => {
            parser.parse(first).is_err()
        }
        _ => false,
    }
}

/// The puzzle in a line that is a JSON object, as the commands print them.
pub fn read_line(line: &str, parser: &impl Parser) -> Option<Result<String, Error>> {
    line.trim_start().strip_prefix('{').filter(|rest| rest.trim_start().starts_with('"'))?;
    let missing = || Error::bad_input(format_args!("missing field `{}`", parser.columns()[0]));
    let fields = serde_json::from_str(line).map_err(damaged);
    Some(fields.and_then(|fields| match event_in(&fields) {
        Some(event) if !Events::new(parser.name()).admit(&event) => {
            let (event, puzzle) = (quote(&event), quote(parser.name()));
            Err(Error::bad_input(format_args!("this is for the {event}, not the {puzzle}")))
        }
        _ => puzzle_in(&fields, parser).ok_or_else(missing),
    }))
}

/// The kind of puzzle that an object's scramble is for, if it says.
fn event_in(fields: &Fields) -> Option<String> {
    EVENT_NAMES.iter().filter(|_| fields.contains_key("scramble")).find_map(|&name| {
        parsed::<String>(fields.get(name)?.get()).filter(|event| names_a_puzzle(name, event))
    })
}

/// The text of the puzzle among an object's fields.
fn puzzle_in(fields: &Fields, parser: &impl Parser) -> Option<String> {
    let text = parser.columns().iter().find_map(|&name| text_of(fields.get(name)?))?;
    match fields.get("mode").and_then(|mode| parsed(mode.get())) {
        Some(mode) => Some(parser.in_mode(text, mode)),
        None => Some(text),
    }
}

/// What a string says, or an array of cells as it is written.
fn text_of(value: &RawValue) -> Option<String> {
    let json = value.get();
    if json.starts_with('[') { Some(json.to_owned()) } else { parsed(json) }
}

/// The puzzles of a document that has `above` lines before it.
pub fn read(
    text: String,
    above: usize,
    parser: &mut impl Parser,
    watch: &Watch,
) -> Result<Vec<Record>, Error> {
    let text = { text }.lines().map(|line| if is_comment(line) { "" } else { line }).join("\n");
    let document: &RawValue = serde_json::from_str(&text).map_err(damaged)?;
    let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
    let (events, records) = (Events::new(parser.name()), Vec::new());
    let mut found = Found { text: &text, line_ends, above, events, records };
    let top = fields(document);
    let competition = top.get("wcif").map_or_else(|| top.clone(), |wcif| fields(wcif));
    if competition.contains_key("events") {
        found.add_competition(&competition);
    } else if sessions(&top).next().is_some() {
        found.add_sessions(&top);
    } else if top.contains_key("sheets") {
        found.add_sheets(&top);
    } else if let Some(puzzle) = puzzle_in(&top, parser) {
        if event_in(&top).is_none_or(|event| found.events.admit(&event)) {
            found.add(Some(puzzle), document, None);
        }
    } else if !document.get().starts_with('[') {
        let field = parser.columns()[0];
        return Err(Error::bad_input(format_args!(
            "this JSON has no `{field}`, nor csTimer's sessions, nor TNoodle's `wcif` or `sheets`"
        )));
    } else if parser.parse(document.get()).is_ok() {
        found.add(text_of(document), document, None);
    } else {
        for (number, item) in items(Some(&document)) {
            let fields = fields(item);
            if event_in(&fields).is_none_or(|event| found.events.admit(&event)) {
                let puzzle = text_of(item).or_else(|| puzzle_in(&fields, parser));
                found.add(puzzle, item, Some(format!("item {number}")));
            }
        }
    }
    found.events.tell(watch);
    Ok(found.records)
}

struct Found<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
    above: usize,
    events: Events,
    records: Vec<Record>,
}

impl Found<'_> {
    /// `anchor` gives the line, and is a slice of the document.
    fn add(
        &mut self,
        text: Option<String>,
        anchor: &RawValue,
        place: Option<String>,
    ) -> &mut Origin {
        let start = offset(self.text, anchor.get());
        let line = self.above + 1 + self.line_ends.partition_point(|&end| end < start);
        let origin = Origin::at(line, &*text.unwrap_or_default());
        self.records.push(Record { origin, place: place.map(Into::into) });
        &mut self.records.last_mut().expect("one was just added").origin
    }

    /// csTimer keeps some of its JSON inside strings.
    fn add_sessions(&mut self, export: &Fields) {
        let unquoted = |value: Value| value.as_str().and_then(parsed).unwrap_or(value);
        let properties = export.get("properties").and_then(|raw| parsed(raw.get()));
        let settings = unquoted(unquoted(properties.unwrap_or_default())["sessionData"].clone());
        for (session, stored) in sessions(export).sorted_by_key(|(_, raw)| raw.get().as_ptr()) {
            let about = &settings[session.to_string()];
            // csTimer leaves its default out.
            let event = about["opt"]["scrType"].as_str().or(about["scr"].as_str()).unwrap_or("333");
            let inner = parsed::<String>(stored.get());
            let solves = inner.as_deref().and_then(parsed).unwrap_or(stored);
            for (number, solve) in items(Some(&solves)) {
                let scramble = items(Some(&solve)).nth(1).map_or(solve, |(_, raw)| raw);
                let is_empty = parsed::<&str>(scramble.get()).is_some_and(|s| s.trim().is_empty());
                if self.events.admit(if is_empty { "empty" } else { event }) && !is_empty {
                    let anchor = if inner.is_some() { stored } else { scramble };
                    let place = format!("session {session}, solve {number}");
                    let origin = self.add(parsed(scramble.get()), anchor, Some(place));
                    (origin.session, origin.solve) = (Some(session), Some(number));
                }
            }
        }
    }

    fn add_competition(&mut self, competition: &Fields) {
        for (_, event) in items(competition.get("events")) {
            let event = fields(event);
            let id = event.get("id").map_or("", |id| id.get().trim_matches('"'));
            for (round, sets) in items(event.get("rounds")) {
                for (set, lists) in items(fields(sets).get("scrambleSets")) {
                    self.add_set(id, &format!("round {round}, set {set}"), &fields(lists));
                }
            }
        }
    }

    /// TNoodle's form before the WCIF.
    fn add_sheets(&mut self, competition: &Fields) {
        for (number, sheet) in items(competition.get("sheets")) {
            let sheet = fields(sheet);
            let event = ["event", "scrambler"].iter().find_map(|&key| text_of(sheet.get(key)?));
            self.add_set(&event.unwrap_or_default(), &format!("sheet {number}"), &sheet);
        }
    }

    fn add_set(&mut self, event: &str, place: &str, lists: &Fields) {
        for (key, noun) in [("scrambles", "scramble"), ("extraScrambles", "extra")] {
            for (number, scramble) in items(lists.get(key)) {
                let text: String = parsed(scramble.get()).unwrap_or_default();
                // One attempt at many cubes blindfolded has a line for each cube.
                for cube in text.split(|c| c == '\n' && event == "333mbf") {
                    if self.events.admit(event) {
                        let place = format!("{place}, {noun} {number}");
                        self.add(Some(cube.into()), scramble, Some(place));
                    }
                }
            }
        }
    }
}

/// The number and the solves of each of csTimer's sessions.
fn sessions<'a>(export: &Fields<'a>) -> impl Iterator<Item = (u32, &'a RawValue)> {
    export.iter().filter_map(|(key, &raw)| Some((key.strip_prefix("session")?.parse().ok()?, raw)))
}

fn parsed<'a, T: Deserialize<'a>>(json: &'a str) -> Option<T> {
    serde_json::from_str(json).ok()
}

/// The fields of an object. Other values have none.
fn fields(object: &RawValue) -> Fields<'_> {
    parsed(object.get()).unwrap_or_default()
}

/// The items of an array, counted from 1. Other values have none.
fn items<'a>(array: Option<&&'a RawValue>) -> impl Iterator<Item = (u32, &'a RawValue)> + use<'a> {
    (1..).zip(array.and_then(|raw| parsed::<Vec<_>>(raw.get())).unwrap_or_default())
}

fn damaged(error: serde_json::Error) -> Error {
    Error::bad_input(format_args!("damaged JSON: {error}"))
}
