//! What can go wrong, in the input, a tool, or between the driver and a chip.

use std::{fmt, io};

use permafrost_hdl::protocol::EngineKind;
use permafrost_puzzles::message::Message;
use permafrost_puzzles::watch::Stopped;

/// A call failed. Each message names the cause and the next step.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The serial port could not be opened.
    #[error("cannot open {path}: {reason}")]
    Open {
        /// The port.
        path: String,
        /// Why not, and what to do.
        reason: String,
    },
    /// Reading or writing failed.
    #[error("lost the port ({0}); check that the board is still plugged in")]
    Io(io::Error),
    /// Nothing came back.
    #[error(
        "the board does not answer; check the cable and, if it has never answered, that it holds \
         a Permafrost image (`permafrost flash`) and that the baud rate is the one it was built for"
    )]
    Silent,
    /// Bytes came back, but no usable reply.
    #[error(
        "bytes arrive, but no valid reply; check that the baud rate is the one that the image was \
         built for, and that no other program reads the port"
    )]
    Garbled,
    /// The chip is alive but never became ready.
    #[error("the chip stays busy; unplug the board and plug it in again")]
    Stalled,
    /// The chip was reset or reconfigured during the session.
    #[error("the board was reset, and the puzzle in its register was lost; run the command again")]
    Reset,
    /// The image speaks a protocol from a later release.
    #[error("the board speaks protocol {0}; update permafrost, or flash the board with this one")]
    Protocol(u8),
    /// The image lacks the engine.
    #[error("the image on this board has no {engine} engine; flash one that has")]
    MissingEngine {
        /// The engine that was asked for.
        engine: EngineKind,
        /// The board's name.
        board: String,
        /// The image's baud rate.
        baud: u32,
    },
    /// The image was not compiled from this puzzle, with these moves and this goal.
    #[error(
        "the image on this board {}; flash one for this puzzle",
        held.as_ref().map_or("has no compiled puzzle".into(), |name| {
            format!("is for another puzzle, {name}")
        })
    )]
    OtherPuzzle {
        /// The name of the puzzle that it was compiled from.
        held: Option<String>,
        /// The board's name.
        board: String,
        /// The image's baud rate.
        baud: u32,
    },
    /// The chip did not accept the request, or the puzzle is beyond its engine.
    #[error("the chip cannot take this request: {0}")]
    Refused(String),
    /// The register holds a state that the puzzle cannot have.
    #[error("the chip's register holds an impossible state; load or reset it")]
    ImpossibleRegister,
    /// A reply passed its checksum, but not the host's own check of the answer.
    #[error("the chip gave a wrong answer ({0}); unplug the board and run `permafrost selftest`")]
    WrongAnswer(String),
    /// The puzzle, the question or a setting is not well formed.
    #[error("{0}")]
    BadInput(Message),
    /// The puzzle is well formed, but has no solution.
    #[error("{0}")]
    NoSolution(Message),
    /// A board could not be found, or a tool or a file failed.
    #[error("{0}")]
    Tool(Message),
    /// The call's [`Watch`](crate::Watch) stopped it.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Error {
    /// An [`Error::BadInput`] with this cause.
    pub fn bad_input(cause: impl fmt::Display) -> Error {
        Error::BadInput(cause.to_string().into())
    }

    /// An [`Error::NoSolution`] with this cause.
    pub fn no_solution(cause: impl fmt::Display) -> Error {
        Error::NoSolution(cause.to_string().into())
    }

    /// An [`Error::Tool`] with this cause.
    pub fn tool(cause: impl fmt::Display) -> Error {
        Error::Tool(cause.to_string().into())
    }
}

#[cfg(feature = "sim")]
impl From<permafrost_sim::Error> for Error {
    fn from(error: permafrost_sim::Error) -> Error {
        match error {
            permafrost_sim::Error::Stopped(why) => Error::Stopped(why),
            other => Error::tool(other),
        }
    }
}
