//! The options that say which moves count, and for how much.

use anyhow::Result;
use permafrost::cube::{Metric, Search};

#[derive(clap::Args)]
pub struct RuleArgs {
    /// How to count moves
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    metric: MetricName,

    /// The moves to use, such as UR or U,R2,F2 [default: URF]
    #[arg(long)]
    moves: Option<String>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum MetricName {
    /// Every turn counts 1
    #[default]
    Htm,
    /// A half turn counts 2
    Qtm,
}

impl RuleArgs {
    pub fn metric(&self) -> Metric {
        match self.metric {
            MetricName::Htm => Metric::HalfTurns,
            MetricName::Qtm => Metric::QuarterTurns,
        }
    }

    pub fn search(&self, prices: Option<&str>) -> Result<Search> {
        Ok(Search::new(self.metric(), self.moves.as_deref(), prices)?)
    }
}
