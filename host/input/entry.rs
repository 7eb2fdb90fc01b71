//! A puzzle, and where it stood.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::Error;

/// One puzzle of a file. A bad one does not end the file.
#[derive(Debug)]
pub struct Entry<T> {
    /// Where it stood.
    pub origin: Origin,
    /// The puzzle, or why it cannot be solved as it stands.
    pub puzzle: Result<T, Error>,
}

impl<T> Entry<T> {
    /// A puzzle that was given as `text`, and not in a file.
    pub fn argument(text: &str, puzzle: Result<T, Error>) -> Entry<T> {
        Entry { origin: Origin::argument(text), puzzle }
    }
}

/// What joins an answer to its question. It serializes without the fields that are absent.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Origin {
    /// The puzzle as written, without the number or the columns around it.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub input: Excerpt,
    /// The line on which it starts, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The number of a timer's session.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<u32>,
    /// The number that a timer gives the solve.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solve: Option<u32>,
    /// Its key, in a JSON object of named puzzles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Box<str>>,
}

impl Origin {
    /// Of a puzzle that was given as `text`, and not in a file.
    pub fn argument(text: &str) -> Origin {
        Origin { input: text.into(), ..Origin::default() }
    }

    pub(super) fn at(line: usize, input: impl Into<Excerpt>) -> Origin {
        Origin { input: input.into(), line: Some(line), session: None, solve: None, name: None }
    }
}

/// A `str` that shares its memory with the lines around it.
#[derive(Clone, Default)]
pub struct Excerpt {
    whole: Arc<str>,
    part: Range<usize>,
}

impl Excerpt {
    /// `part` must be a slice of this text.
    pub(super) fn share(&self, part: &str) -> Excerpt {
        let start = offset(&self.whole, part);
        Excerpt { whole: self.whole.clone(), part: start..start + part.len() }
    }
}

/// Where `part`, a slice of `whole`, begins.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

impl From<&str> for Excerpt {
    fn from(text: &str) -> Excerpt {
        Excerpt { whole: text.into(), part: 0..text.len() }
    }
}

impl Deref for Excerpt {
    type Target = str;

    fn deref(&self) -> &str {
        &self.whole[self.part.clone()]
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

impl Serialize for Excerpt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}
