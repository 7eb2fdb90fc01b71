//! The options that `solve`, `scramble` and `census` share.

use std::num::NonZeroUsize;

use permafrost::solve::Options;

use crate::cli::commands::cube::rules::MetricName;
use crate::cli::cut::Cut;

#[derive(clap::Args)]
pub struct Rules {
    #[command(flatten)]
    pub cut: Cut,

    /// How to count moves
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    metric: MetricName,

    /// The most megabytes that the table may take [default: 1024]
    #[arg(long, value_name = "MB")]
    memory: Option<NonZeroUsize>,
}

impl Rules {
    pub fn options(&self) -> Options {
        let mut options = self.cut.options();
        (options.metric, options.memory) = (self.metric.into(), self.memory.map(usize::from));
        options
    }
}
