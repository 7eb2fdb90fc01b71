//! The options that `solve`, `scramble` and `census` share.

use std::num::NonZeroUsize;

use anyhow::Result;
use permafrost::Puzzle;
use permafrost::solve::Options;

use crate::cli::cut::Cut;

#[derive(clap::Args)]
pub struct Rules {
    #[command(flatten)]
    pub cut: Cut,

    /// The most megabytes that tables may take [default: 1024]
    #[arg(long, value_name = "MB")]
    memory: Option<NonZeroUsize>,
}

impl Rules {
    pub fn options(&self, puzzle: &Puzzle) -> Result<Options> {
        let mut options = self.cut.options(puzzle)?;
        options.memory = self.memory.map(usize::from);
        Ok(options)
    }
}
