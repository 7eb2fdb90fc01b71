//! JSON documents and JSON lines.
//!
//! Values stay as slices of the text, so what is not used costs no memory, and each knows its line.

use std::fmt;

use itertools::Itertools;
use permafrost_puzzles::notation::is_spacing;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::columns::Choice;
use super::cstimer::Export;
use super::entry::offset;
use super::extract::extract;
use super::json_tree::Tree;
use super::parser::{Parser, is_comment};
use super::pending::Pending;
use super::skips::Skips;
use crate::Error;

/// A first line that is longer is a document, whose puzzles are parsed a batch at a time.
const LONGEST_LINE: usize = 1 << 20;

pub struct Document<'a> {
    pub root: &'a RawValue,
    text: &'a str,
    line_ends: Vec<usize>,
    /// The lines of the file before it.
    above: usize,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str, above: usize) -> Result<Document<'a>, Error> {
        let damaged = |error| Error::bad_input(format_args!("damaged JSON: {error}"));
        let root = serde_json::from_str(text).map_err(damaged)?;
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        Ok(Document { root, text, line_ends, above })
    }

    /// The line on which a value of this document starts.
    pub fn line(&self, value: &RawValue) -> usize {
        let start = offset(self.text, value.get());
        self.above + 1 + self.line_ends.partition_point(|&end| end < start)
    }

    /// Its puzzles. `is_row` says that it is one of many lines like it.
    pub fn puzzles(
        &self,
        is_row: bool,
        choice: Option<&Choice>,
        parser: &mut impl Parser,
        skips: &mut Skips,
    ) -> Result<Vec<Pending>, Error> {
        match Export::new(self) {
            Some(mut export) => extract(&mut export, choice, parser, skips),
            None => extract(&mut Tree::new(self, is_row, parser.clone()), choice, parser, skips),
        }
    }
}

/// Whether a line starts as a JSON object does.
pub fn is_object(line: &str) -> bool {
    line.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Whether a file starts as one JSON document does. `[R, U]`, a matrix and lines of objects do not.
pub fn begins<P: Parser>(start: &str, parser: &mut P) -> bool {
    let lines = start.lines().filter(|line| !is_comment(line) && !line.trim().is_empty());
    let mut marks = lines.clone().flat_map(str::chars).filter(|&c| !is_spacing(c));
    let first = lines.clone().next().unwrap_or_default();
    let is_whole = || parsed::<&RawValue>(first).is_some();
    match [marks.next(), marks.next(), marks.next(), marks.next()] {
        [Some('{'), None | Some('"'), ..] => {
            let second = { lines }.nth(1);
            !second.is_some_and(|line| line.starts_with('{'))
                && (!is_whole() || first.len() > LONGEST_LINE)
        }
        [Some('['), None | Some('{'), ..] => true,
        [Some('['), Some('"'), ..]
        | [Some('['), Some('['), Some('"' | '{'), _]
        | [Some('['), Some('['), Some('['), Some('0'..='9')] => !parser.reads(first),
        [Some('['), Some('['), Some('0'..='9'), _] => {
            (!P::IN_CELLS || start.contains('"') || is_whole()) && !parser.reads(first)
        }
        _ => false,
    }
}

/// A document's text, with its comments and fences as empty lines.
pub fn without_comments(text: String) -> String {
    text.lines().map(|line| if is_comment(line) { "" } else { line }).join("\n")
}

pub fn parsed<'a, T: Deserialize<'a>>(json: &'a str) -> Option<T> {
    serde_json::from_str(json).ok()
}

/// The members of an object in order, even those whose key repeats. Other values have none.
pub fn members(object: &RawValue) -> Vec<(String, &RawValue)> {
    let mut reader = serde_json::Deserializer::from_str(object.get());
    let members = object.get().starts_with('{').then(|| reader.deserialize_map(Members).ok());
    members.flatten().unwrap_or_default()
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| object.next_entry().transpose()).collect()
    }
}

/// The items of an array. Other values have none.
pub fn items(array: &RawValue) -> Vec<&RawValue> {
    parsed(array.get()).unwrap_or_default()
}
