//! Tables and JSON in one shape: records of named fields.

use std::borrow::Cow;

use permafrost_puzzles::lights::Mode;

/// A table's row, a JSON object, or one item of a JSON list.
#[derive(Default)]
pub struct Record<'a> {
    pub fields: &'a [Field<'a>],
    /// Records of one group have the same columns.
    pub group: &'a str,
    /// Whether it is one of an array's objects or a table's rows.
    pub is_row: bool,
    /// Whether it is one item of a list of texts, with the list's name as its field's.
    pub is_listed: bool,
    /// The puzzle that the file says it is for.
    pub event: Option<&'a str>,
    /// The rules of Lights Out, if an object around it states them.
    pub mode: Option<&'a str>,
    pub line: usize,
    /// Words to find it by, where the line is not enough.
    pub place: &'a str,
    /// Why its fields cannot be trusted.
    pub fault: Option<&'a str>,
    pub session: Option<u32>,
    pub solve: Option<u32>,
}

pub struct Field<'a> {
    /// Empty if it has none.
    pub name: &'a str,
    /// Its place in the record, from 1.
    pub number: usize,
    /// `None` for a value that cannot be a puzzle, such as `true`.
    pub text: Option<Cow<'a, str>>,
    pub line: usize,
}

/// A file that is held whole, and can be gone through more than once.
pub trait Records {
    /// Whether every event is a kind of puzzle, even one that we do not know.
    const HAS_EXACT_EVENTS: bool = false;

    fn each(&mut self, visit: &mut dyn FnMut(&Record));

    /// Visits enough records to show every column and every event.
    fn survey(&mut self, visit: &mut dyn FnMut(&Record)) {
        self.each(visit);
    }
}

/// The field called `mode`, or else any that names the one mode which is not the default.
pub fn mode_among<'f>(fields: &'f [Field]) -> Option<&'f str> {
    let texts = || fields.iter().filter_map(|field| Some((field.name, field.text.as_deref()?)));
    let named = texts().find(|(name, _)| name.eq_ignore_ascii_case("mode"));
    named.or_else(|| texts().find(|(_, text)| is_row_column(text))).map(|(_, text)| text)
}

pub fn is_row_column(text: &str) -> bool {
    text.len() < 16 && plain_name(text) == plain_name(Mode::RowColumn.name())
}

/// A name in small letters, without its spaces and punctuation.
pub fn plain_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Where a name stands among `known`, as itself, in the plural, or after `extra`.
pub fn rank(name: &str, known: &[&str]) -> Option<usize> {
    let name = plain_name(name);
    let name = name.strip_prefix("extra").unwrap_or(&name);
    known.iter().position(|&it| name == it || name.strip_suffix('s') == Some(it))
}
