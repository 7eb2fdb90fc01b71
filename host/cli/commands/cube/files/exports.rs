//! JSON: the exports of csTimer and TNoodle, or a bare array of scrambles.

use anyhow::Result;
use itertools::Itertools;
use permafrost_puzzles::cube::{CubeParser, Held};
use permafrost_puzzles::notation::is_spacing;
use serde_json::Value;

use super::line;
use crate::cli::batch::Entry;
use crate::cli::commands::cube::{counted, reading::refused};
use crate::cli::failure::bad_input;
use crate::cli::output::notice;

/// The WCA's name for the event. csTimer's names for its 2x2x2 scramblers all start with it.
const EVENT: &str = "222";

/// Whether a file starts as one JSON document does. `[R, U]` and lines of records do not.
pub fn begins(start: &str) -> bool {
    let start = without_comments(start);
    let start = start.trim_start_matches(is_spacing);
    match start.strip_prefix('[') {
        Some(rest) => rest.trim_start().chars().next().is_none_or(|c| "\"{".contains(c)),
        None => start.starts_with('{') && !start.lines().next().is_some_and(line::is_record),
    }
}

/// The other lines keep their numbers.
fn without_comments(text: &str) -> String {
    let lines = text.lines();
    lines.map(|line| if line::is_comment(line) { "" } else { line }).join("\n")
}

/// What a document holds.
#[derive(Default)]
struct Contents {
    /// Each with the words that find it.
    scrambles: Vec<(String, Value)>,
    /// For each scramble of another puzzle, that puzzle's name.
    skipped: Vec<String>,
}

pub fn read(text: &str, parser: &mut CubeParser) -> Result<Vec<Entry<Held>>> {
    let document: Value = serde_json::from_str(&without_comments(text))
        .map_err(|error| bad_input(format_args!("damaged JSON: {error}")))?;
    let mut contents = Contents::default();
    let competition = document.get("wcif").unwrap_or(&document);
    if competition["events"].is_array() {
        contents.add_competition(competition);
    } else if sessions(&document).next().is_some() {
        contents.add_sessions(&document);
    } else if document.is_array() {
        for (number, item) in numbered(&document) {
            let scramble = item.get("scramble").unwrap_or(item);
            (contents.scrambles).push((format!("item {number}"), scramble.clone()));
        }
    } else {
        return Err(bad_input("this JSON has neither csTimer's sessions nor TNoodle's `wcif`"));
    }
    contents.tell_skipped();

    let mut lines = LineFinder { rest: text, line: 1 };
    let entry = |(place, scramble): (String, Value)| Entry {
        line: Some(lines.find(&scramble)),
        puzzle: match scramble.as_str() {
            Some(scramble) => parser.parse(scramble).map_err(refused),
            None => Err(bad_input("the scramble is missing")),
        }
        .map_err(|error| error.context(place)),
    };
    Ok(contents.scrambles.into_iter().map(entry).collect())
}

impl Contents {
    fn add_sessions(&mut self, export: &Value) {
        let settings = unquoted(&unquoted(&export["properties"])["sessionData"]);
        for (session, solves) in sessions(export) {
            let about = &settings[session];
            let kind = about["opt"]["scrType"].as_str().or(about["scr"].as_str());
            // csTimer leaves its default out.
            let kind = kind.unwrap_or("333");
            for (number, solve) in numbered(&unquoted(solves)) {
                let scramble = &solve[1];
                if !kind.starts_with(EVENT) {
                    self.skipped.push(kind.to_owned());
                } else if scramble.as_str().is_some_and(|text| text.trim().is_empty()) {
                    self.skipped.push("empty".to_owned());
                } else {
                    let place = format!("session {session}, solve {number}");
                    self.scrambles.push((place, scramble.clone()));
                }
            }
        }
    }

    fn add_competition(&mut self, competition: &Value) {
        for (_, event) in numbered(&competition["events"]) {
            let id = &event["id"];
            let kind = id.as_str().map_or_else(|| id.to_string(), str::to_owned);
            for (round, sets) in numbered(&event["rounds"]) {
                for (set, lists) in numbered(&sets["scrambleSets"]) {
                    self.add_set(&kind, &format!("round {round}, set {set}"), lists);
                }
            }
        }
    }

    fn add_set(&mut self, kind: &str, place: &str, lists: &Value) {
        for (key, noun) in [("scrambles", "scramble"), ("extraScrambles", "extra")] {
            for (number, scramble) in numbered(&lists[key]) {
                match kind {
                    EVENT => (self.scrambles)
                        .push((format!("{place}, {noun} {number}"), scramble.clone())),
                    other => self.skipped.push(other.to_owned()),
                }
            }
        }
    }

    fn tell_skipped(&self) {
        let counts = self.skipped.iter().counts();
        let mut kinds =
            (self.skipped.iter().unique()).map(|kind| format!("{kind} ({})", counts[kind]));
        if !counts.is_empty() {
            let skipped = counted(self.skipped.len(), "scramble");
            notice(format_args!("note: skipped {skipped} not for the 2x2x2: {}", kinds.join(", ")));
        }
    }
}

/// The number and the solves of each of csTimer's sessions, in file order.
fn sessions(export: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let fields = export.as_object().into_iter().flatten();
    let sessions = fields.filter_map(|(key, solves)| Some((key.strip_prefix("session")?, solves)));
    sessions.filter(|(number, _)| number.parse::<u32>().is_ok())
}

/// The items of an array, counted from 1.
fn numbered(array: &Value) -> impl Iterator<Item = (usize, &Value)> {
    (1..).zip(array.as_array().into_iter().flatten())
}

/// csTimer keeps some of its JSON inside strings.
fn unquoted(value: &Value) -> Value {
    let inner = value.as_str().and_then(|text| serde_json::from_str(text).ok());
    inner.unwrap_or_else(|| value.clone())
}

/// Finds the line of each scramble in one pass, since a parsed value does not remember it.
struct LineFinder<'a> {
    rest: &'a str,
    line: usize,
}

impl LineFinder<'_> {
    fn find(&mut self, scramble: &Value) -> usize {
        if scramble.is_string() {
            let (before, after) = self.rest.split_once(&scramble.to_string()).unwrap_or_default();
            self.line += before.matches('\n').count();
            self.rest = after;
        }
        self.line
    }
}
