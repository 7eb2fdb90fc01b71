//! The ways to give a command its states.

use std::path::PathBuf;

use permafrost::Puzzle;

use crate::cli::calibration::Calibration;
use crate::cli::column::Column;

#[derive(clap::Args)]
#[group(skip)]
pub struct Given {
    /// A scramble, or a cube's stickers
    #[arg(value_name = "STATE", group = "given")]
    words: Vec<String>,

    /// Solve every state of a list, a table, JSON, or a file of scans; - is standard input
    #[arg(long, group = "given")]
    pub file: Option<PathBuf>,

    #[command(flatten)]
    pub column: Column,

    #[command(flatten)]
    pub calibration: Calibration,

    /// Solve the states of a twsearch scramble file or a KPuzzle pattern, or a cube's stickers
    #[arg(long, value_name = "FILE", group = "given")]
    pub state: Option<PathBuf>,
}

impl Given {
    /// The state on the command line. A Twiddle ID carries one, so it needs no words.
    pub fn text(&self, puzzle: &str) -> Option<String> {
        let carries_state = puzzle.contains(':') && puzzle.parse::<Puzzle>().is_ok();
        (!self.words.is_empty() || carries_state).then(|| self.words.join(" "))
    }

    pub fn is_batch(&self) -> bool {
        self.file.is_some() || self.state.is_some()
    }
}
