//! `permafrost group cycles`.

use anyhow::Result;
use permafrost_puzzles::group::ThreeCycles;
use serde_json::{Value, json};

use super::{failure, on_cpu};
use crate::cli::output::Output;

/// Count the 3-cycles that sort an even permutation: the exact maximum and mean
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost group cycles 8
  permafrost group cycles 24 --json")]
pub struct Args {
    /// How many pieces
    #[arg(value_name = "N")]
    pieces: usize,
}

pub fn run(args: Args, output: &mut Output) -> Result<()> {
    let counts = ThreeCycles::of(args.pieces).map_err(failure)?;
    output.result(&on_cpu(record(&counts)), describe(&counts))
}

pub fn record(counts: &ThreeCycles) -> Value {
    json!({"max": counts.max, "mean": counts.mean.to_string()})
}

pub fn describe(counts: &ThreeCycles) -> String {
    let (ThreeCycles { max, mean }, about) = (counts, counts.approximate_mean());
    format!("at most {max} 3-cycles, and on average {mean} (about {about:.3})")
}
