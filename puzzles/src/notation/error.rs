//! What is wrong with a text, and where.

use std::fmt;

/// Why a vocabulary does not accept the name at the start of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// No move has such a name. The parser words the message.
    Unknown,
    /// The name means something, but not on this puzzle. This is the whole message.
    Because(String),
}

/// A fault in a text, and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct NotationError {
    /// The line, from 1; `None` if the text has only one.
    pub line: Option<usize>,
    /// The column, in characters from 1.
    pub column: usize,
    /// What is wrong.
    pub reason: String,
}

impl NotationError {
    /// A fault at byte `offset` of `text`.
    #[cold]
    pub fn at(text: &str, offset: usize, reason: impl fmt::Display) -> NotationError {
        const BREAKS: [char; 2] = ['\n', '\r'];
        let before = text[..offset].replace("\r\n", "\n");
        let last_line = before.rsplit(BREAKS).next().unwrap_or_default();
        let several_lines = text.trim_end().contains(BREAKS);
        NotationError {
            line: several_lines.then(|| before.matches(BREAKS).count() + 1),
            column: last_line.trim_start_matches('\u{feff}').chars().count() + 1,
            reason: reason.to_string(),
        }
    }
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}, ")?;
        }
        write!(f, "column {}: {}", self.column, self.reason)
    }
}
