//! JSON: the exports of csTimer and TNoodle, an array of puzzles, or an object on each line.
//!
//! Values stay as slices of the text, so what is not used costs no memory, and each knows its line.

use std::collections::BTreeMap;

use itertools::Itertools;
use permafrost_puzzles::notation::is_spacing;
use permafrost_puzzles::watch::Watch;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::document::{Events, Record};
use super::entry::{Origin, offset};
use super::parser::{Parser, is_comment};
use crate::Error;

type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// Whether a file starts as one JSON document does. `[R, U]` and lines of objects do not.
pub fn begins(start: &str, parser: &mut impl Parser) -> bool {
    let lines = start.lines().filter(|line| !is_comment(line));
    let mut marks = lines.clone().flat_map(str::chars).filter(|&c| !is_spacing(c));
    let first = { lines }.find(|line| !line.trim().is_empty()).unwrap_or_default();
    match (marks.next(), marks.next()) {
        (Some('{'), None | Some('"')) => !matches!(read_line(first, parser.columns()), Some(Ok(_))),
        (Some('['), None | Some('{')) => true,
        (Some('['), Some('"')) => parser.parse(first).is_err(),
        _ => false,
    }
}

/// The puzzle in a line that is a JSON object, as the commands print them.
pub fn read_line(line: &str, columns: &[&str]) -> Option<Result<String, Error>> {
    line.trim_start().strip_prefix('{').filter(|rest| rest.trim_start().starts_with('"'))?;
    Some(serde_json::from_str(line).map_err(damaged).and_then(|fields: Fields| {
        let puzzle = columns.iter().find_map(|&name| parsed(fields.get(name)?.get()));
        puzzle.ok_or_else(|| Error::bad_input(format_args!("missing field `{}`", columns[0])))
    }))
}

/// The puzzles of a document that has `above` lines before it.
pub fn read(
    text: String,
    above: usize,
    parser: &impl Parser,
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
    } else if document.get().starts_with('[') {
        for (number, item) in items(Some(&document)) {
            let fields = fields(item);
            let field = parser.columns().iter().find_map(|&name| fields.get(name));
            found.add(field.unwrap_or(&item), item, format!("item {number}"));
        }
    } else {
        let fault = "this JSON has neither csTimer's sessions nor TNoodle's `wcif`";
        return Err(Error::bad_input(fault));
    }
    found.events.tell(watch);
    Ok(found.records)
}

struct Found<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
    above: usize,
    events: Events<'a>,
    records: Vec<Record>,
}

impl Found<'_> {
    /// `anchor` gives the line, and is a slice of the document.
    fn add(&mut self, puzzle: &RawValue, anchor: &RawValue, place: String) -> &mut Origin {
        let start = offset(self.text, anchor.get());
        let line = self.above + 1 + self.line_ends.partition_point(|&end| end < start);
        let origin = Origin::at(line, &*parsed::<String>(puzzle.get()).unwrap_or_default());
        self.records.push(Record { origin, place: Some(place.into()) });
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
                    let origin = self.add(scramble, anchor, place);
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

    fn add_set(&mut self, event: &str, place: &str, lists: &Fields) {
        for (key, noun) in [("scrambles", "scramble"), ("extraScrambles", "extra")] {
            for (number, scramble) in items(lists.get(key)) {
                if self.events.admit(event) {
                    self.add(scramble, scramble, format!("{place}, {noun} {number}"));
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
