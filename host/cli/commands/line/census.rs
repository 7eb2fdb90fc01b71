//! `permafrost line census`.

use std::fmt::Write;

use anyhow::Result;
use permafrost_puzzles::line::Solver;
use serde_json::json;

use super::Shape;
use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, notice};
use crate::cli::progress::Progress;

/// Generate the subgroup that the moves reach, and count its states by depth
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost line census
  permafrost line census --length 8 --window 4")]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let puzzle = args.shape.puzzle()?;
    if options.device != Device::Cpu {
        notice("note: no engine does a census, so it runs on the CPU");
    }
    let mut solver = Solver::new(puzzle);
    let progress = Progress::spinner("counting");
    let counts = solver.census();
    drop(progress);

    let total: usize = counts.iter().sum();
    let mut text = "depth   states\n".to_owned();
    for (depth, count) in counts.iter().enumerate() {
        writeln!(text, "{depth:5} {count:8}")?;
    }
    write!(text, "total {total:8} of {} arrangements", puzzle.arrangements())?;
    let record = json!({ "counts": counts, "total": total, "device": Device::Cpu.name() });
    output.result(&record, text)
}
