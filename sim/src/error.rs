//! What can go wrong with a simulator or a tool.

use std::io;
use std::path::{Path, PathBuf};

use permafrost_puzzles::watch::Stopped;

/// A simulation or a tool could not be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A program is not installed.
    #[error("{name} is not installed, or not on PATH; install it {install}")]
    MissingTool {
        /// The program.
        name: &'static str,
        /// How: with which command, or from where.
        install: String,
    },
    /// A program ran and failed.
    #[error("{name} failed: {reason}\nits log is {}", log.display())]
    ToolFailed {
        /// The program.
        name: &'static str,
        /// Its first complaint, or its exit status.
        reason: String,
        /// Everything that it printed.
        log: PathBuf,
    },
    /// A file could not be read or written.
    #[error("cannot use {}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
    /// The caller's watch ended the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// Anything else, in words that name the cause.
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// For `map_err`: names the file that an operation was about.
    pub fn file(path: &Path) -> impl FnOnce(io::Error) -> Error {
        let path = path.to_owned();
        |cause| Error::File { path, cause }
    }
}
