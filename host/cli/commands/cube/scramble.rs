//! `permafrost cube scramble`.

use std::path::PathBuf;

use anyhow::Result;
use permafrost::Device;
use permafrost::cube::{Cube, Scrambler};
use permafrost_puzzles::cube2::DIAMETER;
use serde_json::json;

use super::svg;
use crate::cli::{draws::Draws, failure::bad_input, options::Options, output::Output};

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
    #[command(flatten)]
    draws: Draws,

    /// Choose among the states exactly this far from solved, and write each in as many moves
    #[arg(long, value_name = "D")]
    distance: Option<usize>,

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
    options.solver()?.announce_cpu("no engine does scrambling");
    args.draws.each(options, |rng| {
        let scramble = scrambler.scramble(rng);
        if let Some(path) = &args.svg {
            svg::write_state(path, &Cube::SOLVED.after(&scramble).facelets())?;
        }
        let record = json!({"scramble": scramble.to_string(), "device": Device::Cpu.name()});
        output.result(&record, scramble)
    })
}
