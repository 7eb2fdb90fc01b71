//! `permafrost lights random`.

use anyhow::Result;
use permafrost_puzzles::lights::Size;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::{ModeArg, usual_size};
use crate::cli::options::Device;
use crate::cli::output::Output;

/// Print boards drawn uniformly from those that can be solved and are not
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost lights random
  permafrost lights random --size 7x9 --mode row-column --seed 1
  permafrost lights random --count 50 | permafrost lights solve --file -")]
pub struct Args {
    /// Rows and columns, or one number for a square
    #[arg(long, value_name = "ROWSxCOLS", default_value_t = usual_size())]
    size: Size,

    #[command(flatten)]
    mode: ModeArg,

    /// How many boards to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed gives the same boards
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub fn run(args: Args, output: &mut Output) -> Result<()> {
    let mode = args.mode.mode.unwrap_or_default();
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed.unwrap_or_else(rand::random));
    // In a file, a line without a slash would run together with the next into one grid.
    let end = if args.size.rows() == 1 { "/" } else { "" };
    for _ in 0..args.count {
        let lights = mode.random_board(args.size, &mut rng).to_string();
        let record = json!({ "lights": lights, "mode": mode.name(), "device": Device::Cpu.name() });
        output.result(&record, format_args!("{lights}{end}"))?;
    }
    Ok(())
}
