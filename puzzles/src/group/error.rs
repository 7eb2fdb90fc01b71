//! Why a puzzle was not solved.

use std::fmt::Display;

use crate::notation::NotationError;

/// Why a puzzle was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A sequence of moves is malformed.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// A puzzle or a state is malformed, or uses a feature that is not supported.
    #[error("{0}")]
    Malformed(String),
    /// The puzzle is past a limit.
    #[error("{0}")]
    TooLarge(String),
    /// No sequence of moves solves the state.
    #[error("no solution: {0}")]
    Unsolvable(String),
    /// An answer failed its replay.
    #[error("the answer found does not solve the puzzle; please report this as a bug")]
    WrongAnswer,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub fn malformed(reason: impl Display) -> Error {
    Error::Malformed(reason.to_string())
}

/// Refuses a `count` of `things` that is over the `limit`.
pub fn at_most(limit: usize, count: usize, things: impl Display) -> Result<()> {
    if count > limit {
        return Err(Error::TooLarge(format!(
            "too many {things}: {count}, and the limit is {limit}"
        )));
    }
    Ok(())
}
