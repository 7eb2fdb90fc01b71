//! What is wrong with a puzzle or a state.

use std::fmt::Display;

use crate::message::Message;
use crate::notation::NotationError;

/// In characters. A reason may list what a file holds, or repeat the words of its JSON reader.
const LONGEST_MESSAGE: usize = 500;

/// Why a text is no puzzle, or no state that can be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    kind: ErrorKind,
    position: Option<Position>,
    message: Message,
}

/// The sort of fault, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A move or a character cannot be read. The error has a position.
    Notation,
    /// A cube has too many stickers, or too few.
    StickerCount,
    /// Stickers show colours or pieces that the cube does not have.
    Stickers,
    /// A puzzle or a state is malformed, or uses a feature that is not supported.
    Malformed,
    /// The puzzle is past a limit.
    TooLarge,
    /// The state is a real one, but no moves solve it.
    Unsolvable,
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// Counted in characters, from 1.
    pub column: usize,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl ErrorKind {
    pub(crate) fn because(self, reason: impl Display) -> Error {
        let mut words = reason.to_string();
        if let Some((end, _)) = words.char_indices().nth(LONGEST_MESSAGE) {
            words.replace_range(end.., "...");
        }
        Error(Box::new(Fault { kind: self, position: None, message: words.into() }))
    }
}

impl Error {
    /// The sort of fault.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether the text describes a real state, but one that no moves can solve.
    pub fn is_unsolvable(&self) -> bool {
        self.kind() == ErrorKind::Unsolvable
    }

    /// Where the fault is, if it lies at one place in the text.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// The error's words, and the setting that would help, if one would.
    pub fn message(&self) -> Message {
        self.0.message.clone()
    }

    /// The same error, with `hint` after its words and a setting that would help.
    pub(crate) fn advise(mut self, hint: &str, setting: &'static str, to: impl Display) -> Error {
        self.0.message = Message::from(format!("{}; {hint}", self.0.message)).remedy(setting, to);
        self
    }

    /// The same error, with the stickers of the likeliest possible cube.
    pub(crate) fn repaired(mut self, stickers: String) -> Error {
        self.0.message.details.get_or_insert_default().repair = Some(stickers);
        self
    }
}

impl Error {
    /// The same error, with the memory that would help. Both amounts are in bytes.
    pub(crate) fn needing(self, bytes: f64, limit: usize) -> Error {
        let megabytes = |bytes: f64| (bytes / f64::from(1 << 20)).ceil();
        let limit = format!("the limit is {} MB", megabytes(limit as f64));
        self.advise(&limit, "memory", megabytes(bytes))
    }
}

impl From<NotationError> for Error {
    fn from(fault: NotationError) -> Error {
        let mut error = ErrorKind::Notation.because(&fault);
        error.0.position = Some(Position { line: fault.line.unwrap_or(1), column: fault.column });
        error
    }
}

pub fn malformed(reason: impl Display) -> Error {
    ErrorKind::Malformed.because(reason)
}

pub fn too_large(reason: impl Display) -> Error {
    ErrorKind::TooLarge.because(reason)
}

pub fn unsolvable(reason: impl Display) -> Error {
    ErrorKind::Unsolvable.because(format_args!("no solution: {reason}"))
}

/// Refuses a `count` of `things` that is over the `limit`.
pub fn at_most(limit: usize, count: usize, things: impl Display) -> Result<()> {
    if count > limit {
        return Err(too_large(format_args!(
            "too many {things}: {count}, and the limit is {limit}"
        )));
    }
    Ok(())
}
