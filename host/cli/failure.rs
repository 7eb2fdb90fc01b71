//! Failures, and the exit code that each kind gives.

use std::{fmt, io};

/// Exit codes, in order of gravity. A batch exits with the highest that it met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// A well-formed puzzle has no solution, or a proof failed.
    NoSolution = 1,
    /// Bad input or usage.
    BadInput = 2,
    /// A device or tool failed.
    Device = 3,
}

/// An error that knows its exit code. Any other error counts as a device or tool failure.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Failure {
    exit: Exit,
    message: String,
}

impl Exit {
    /// An error that ends the program with this code.
    pub fn because(self, cause: impl fmt::Display) -> anyhow::Error {
        let message = format!("{cause:#}");
        Failure { exit: self, message }.into()
    }

    pub fn of(error: &anyhow::Error) -> Exit {
        error.downcast_ref::<Failure>().map_or(Exit::Device, |failure| failure.exit)
    }
}

/// For `map_err`: the input or the usage was wrong.
pub fn bad_input(cause: impl fmt::Display) -> anyhow::Error {
    Exit::BadInput.because(cause)
}

/// For `map_err`: the puzzle is well formed but cannot be solved.
pub fn no_solution(cause: impl fmt::Display) -> anyhow::Error {
    Exit::NoSolution.because(cause)
}

/// Whoever was reading our output has gone, as `head` does. That ends a command quietly.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub struct OutputClosed;

pub fn write_failure(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => OutputClosed.into(),
        _ => anyhow::Error::new(error).context("cannot write to standard output"),
    }
}
