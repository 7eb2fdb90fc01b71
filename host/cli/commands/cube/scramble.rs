//! `permafrost cube scramble`.

use std::path::PathBuf;

use anyhow::Result;
use permafrost_puzzles::cube::search::Scrambler;
use permafrost_puzzles::cube::{Cube, DIAMETER};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::{announce_cpu, svg};
use crate::cli::failure::bad_input;
use crate::cli::options::{Device, Options};
use crate::cli::{output::Output, progress::Progress};

/// Make scrambles that lead to uniformly random states
///
/// As in competitions, each state is at least 4 moves from solved and is written in 11.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost cube scramble --count 5
  permafrost cube scramble --distance 11 --seed 7 --svg hardest.svg
  permafrost cube scramble --count 100 | permafrost cube solve --file -")]
pub struct Args {
    /// How many scrambles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Choose among the states exactly this far from solved, and write each in as many moves
    #[arg(long, value_name = "D")]
    distance: Option<usize>,

    /// Make the same scrambles every time
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Draw the scrambled cube
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    svg: Option<PathBuf>,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let scrambler = match args.distance {
        None => Scrambler::wca(),
        Some(distance) => Scrambler::at_distance(distance).ok_or_else(|| {
            bad_input(format_args!(
                "no state is {distance} moves from solved; the furthest are {DIAMETER}"
            ))
        })?,
    };
    announce_cpu(options, "scrambling");
    let mut rng = args.seed.map_or_else(ChaCha8Rng::from_os_rng, ChaCha8Rng::seed_from_u64);
    let progress = Progress::bar("scrambling", args.count);
    for done in 0..args.count {
        let scramble = scrambler.scramble(&mut rng);
        if let Some(path) = &args.svg {
            svg::write_state(path, &Cube::SOLVED.after(&scramble).facelets())?;
        }
        let record = json!({"scramble": scramble.to_string(), "device": Device::Cpu.name()});
        output.result(&record, scramble)?;
        progress.set(done);
    }
    Ok(())
}
