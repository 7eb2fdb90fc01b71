//! `permafrost line scramble`.

use anyhow::Result;
use permafrost_puzzles::line::{Moves, Solver};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::Shape;
use crate::cli::failure::bad_input;
use crate::cli::options::Device;
use crate::cli::output::Output;

/// Print lines drawn uniformly from those that can be solved and are not
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost line scramble
  permafrost line scramble --distance 11
  permafrost line scramble --count 5 --seed 1 | permafrost line solve --file -")]
pub struct Args {
    /// How many lines to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Draw only from the lines whose shortest solution has this length
    #[arg(long, value_name = "D")]
    distance: Option<usize>,

    /// The same seed gives the same lines
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    shape: Shape,
}

pub fn run(args: Args, output: &mut Output) -> Result<()> {
    let mut solver = Solver::new(args.shape.puzzle()?);
    let lines = match args.distance {
        Some(distance) => solver.lines_at(distance..=distance),
        None => solver.lines_at(1..),
    };
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed.unwrap_or_else(rand::random));
    for _ in 0..args.count {
        let Some(&line) = lines.choose(&mut rng) else {
            let diameter = solver.census().len() - 1;
            return Err(bad_input(format_args!(
                "no line is that far from solved; the hardest take {diameter} moves"
            )));
        };
        let scramble: Moves = solver.solve(line)?.iter().rev().copied().collect();
        let record = json!({
            "state": line.to_string(),
            "scramble": scramble.to_string(),
            "length": scramble.len(),
            "device": Device::Cpu.name(),
        });
        output.result(&record, line)?;
    }
    Ok(())
}
