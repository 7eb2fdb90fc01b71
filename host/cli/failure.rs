//! Failures, and the exit code that each kind gives.

use std::{fmt, io};

use itertools::Itertools;
use permafrost::{Error, Message, Remedy, is_unprintable};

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
        match error.downcast_ref() {
            Some(Error::NoSolution(_) | Error::Stopped(_)) => Exit::NoSolution,
            Some(Error::BadInput(_)) => Exit::BadInput,
            _ => error.downcast_ref::<Failure>().map_or(Exit::Device, |failure| failure.exit),
        }
    }
}

/// An error and its causes, with the flags that would help.
pub fn explain(error: &anyhow::Error) -> String {
    let mut causes = error.chain().map(|cause| match cause.downcast_ref() {
        Some(Error::BadInput(message) | Error::NoSolution(message) | Error::Tool(message)) => {
            with_flag(message)
        }
        Some(Error::MissingEngine { engine, board, baud }) => format!(
            "{cause}, with `permafrost flash --board {board} --baud {baud} --engines {engine}`"
        ),
        Some(Error::Silent | Error::Garbled) => {
            cause.to_string().replace("the baud rate", "--baud")
        }
        _ => cause.to_string(),
    });
    causes.join(": ")
}

/// What the library says of a puzzle that it refuses.
pub fn refusal(error: &anyhow::Error) -> Option<&Message> {
    match error.downcast_ref()? {
        Error::BadInput(message) | Error::NoSolution(message) => Some(message),
        _ => None,
    }
}

/// A message of the library's, with its remedy as a flag.
pub fn with_flag(Message { text, remedy, .. }: &Message) -> String {
    match remedy {
        Some(Remedy { setting, value, other: Some(other), .. }) => {
            format!("{text}; use --{setting} {value} or --{setting} {other}")
        }
        Some(to) => format!("{text}; use --{} {}", to.setting, to.value).trim_end().to_owned(),
        None => text.clone(),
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

#[test]
fn the_library_s_advice_gains_its_flags() {
    let (engine, board) = (permafrost::EngineKind::Snake, "icestick".into());
    let missing = explain(&Error::MissingEngine { engine, board, baud: 9600 }.into());
    assert!(missing.ends_with("`permafrost flash --board icestick --baud 9600 --engines snake`"));
    let slow = Error::BadInput(Message::from("too slow").remedy("baud", 9600));
    assert_eq!(explain(&slow.into()), "too slow; use --baud 9600");
}

/// Tells someone whose board holds another puzzle how to give it this one.
pub fn with_flash_command(error: anyhow::Error, puzzle: &str, flags: &str) -> anyhow::Error {
    let Some(Error::OtherPuzzle { board, baud, .. }) = error.downcast_ref() else { return error };
    let (board, puzzle) = (shell_word(board), shell_word(puzzle));
    Exit::Device.because(format!(
        "{error}, with `permafrost flash --board {board} --baud {baud} --puzzle {puzzle}{flags}`"
    ))
}

/// A user's text as one word of a command that they may paste.
pub fn shell_word(text: &str) -> String {
    match text.chars().all(|c| c.is_alphanumeric() || "_-+.,/:".contains(c)) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace(is_unprintable, "?").replace('\'', r"'\''")),
    }
}
