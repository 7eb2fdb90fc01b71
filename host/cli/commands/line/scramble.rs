//! `permafrost line scramble`.

use anyhow::Result;
use itertools::Itertools;
use permafrost::{Device, Settings, Solver};
use rand::seq::IndexedRandom;
use serde_json::json;

use super::Shape;
use crate::cli::options::{Options, on_the_cpu};
use crate::cli::{draws::Draws, failure::bad_input, output::Output};

/// Print lines drawn uniformly from those that can be solved and are not
#[derive(clap::Args)]
#[command(arg = on_the_cpu(), after_help = "Examples:
  permafrost line scramble
  permafrost line scramble --distance 11
  permafrost line scramble --count 5 --seed 1 | permafrost line solve --file -")]
pub struct Args {
    #[command(flatten)]
    draws: Draws,

    /// Draw only from the lines whose shortest solution has this length
    #[arg(long, value_name = "D")]
    distance: Option<usize>,

    #[command(flatten)]
    shape: Shape,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let (length, mut search) = (args.shape.puzzle()?.length(), args.shape.window.search());
    let lines = match args.distance {
        Some(distance) => search.lines_at(length, distance..=distance)?,
        None => search.lines_at(length, 1..)?,
    };
    let mut cpu = Solver::new(Settings::new(Device::Cpu));
    args.draws.each(options, |rng| {
        let Some(&line) = lines.choose(rng) else {
            let diameter = search.census(length)?.len() - 1;
            return Err(bad_input(format_args!(
                "no line is that far from solved; the hardest take {diameter} moves"
            )));
        };
        let solution = cpu.solve(&mut search, line)?.solution;
        let record = json!({
            "state": line.to_string(),
            "scramble": solution.iter().rev().join(" "),
            "length": solution.len(),
            "device": Device::Cpu.name(),
        });
        output.result(&record, line)
    })
}
