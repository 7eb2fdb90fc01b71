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
pub enum MetricName {
    /// Every turn counts 1
    #[default]
    Htm,
    /// A half turn counts 2
    Qtm,
}

impl From<MetricName> for Metric {
    fn from(name: MetricName) -> Metric {
        match name {
            MetricName::Htm => Metric::HalfTurns,
            MetricName::Qtm => Metric::QuarterTurns,
        }
    }
}

impl RuleArgs {
    pub fn metric(&self) -> Metric {
        self.metric.into()
    }

    pub fn search(&self, prices: Option<&str>) -> Result<Search> {
        Ok(Search::new(self.metric(), self.moves.as_deref(), prices)?)
    }
}
