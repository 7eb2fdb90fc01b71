//! The options that `solve`, `scramble` and `census` share.

use std::num::NonZeroUsize;

use anyhow::Result;
use permafrost::Puzzle;
use permafrost::solve::{Metric, Options};

use crate::cli::cut::Cut;

#[derive(clap::Args)]
pub struct Rules {
    #[command(flatten)]
    pub cut: Cut,

    /// How to count moves
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    metric: MetricName,

    /// The most megabytes that tables may take [default: 1024]
    #[arg(long, value_name = "MB")]
    memory: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum MetricName {
    /// Every turn counts 1
    #[default]
    Htm,
    /// A half turn counts 2
    Qtm,
    /// Either or both faces of an axis count 1, on the whole 3x3x3
    Axial,
}

impl Rules {
    pub fn options(&self, puzzle: &Puzzle) -> Result<Options> {
        let mut options = self.cut.options(puzzle)?;
        options.memory = self.memory.map(usize::from);
        options.metric = match self.metric {
            MetricName::Htm => Metric::HalfTurns,
            MetricName::Qtm => Metric::QuarterTurns,
            MetricName::Axial => Metric::Axial,
        };
        Ok(options)
    }
}
