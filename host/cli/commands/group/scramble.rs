//! `permafrost group scramble`.

use anyhow::Result;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::{PUZZLE_HELP, load, on_cpu, text};
use crate::cli::output::Output;

/// Print long sequences of random moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost group scramble 5x5x5 --count 10 --seed 1
  permafrost group scramble 6x6n4 | permafrost group solve 6x6n4 --file -")]
pub struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,

    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Print the same ones every time
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub fn run(args: Args, output: &mut Output) -> Result<()> {
    let puzzle = load(&args.puzzle)?;
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed.unwrap_or_else(rand::random));
    (0..args.count).try_for_each(|_| {
        let scramble = puzzle.scramble(&mut rng);
        output.result(&on_cpu(json!({"scramble": scramble})), text([&scramble]))
    })
}
