//! `permafrost line census`.

use anyhow::Result;

use super::Shape;
use crate::cli::options::{Options, on_the_cpu};
use crate::cli::output::Output;

/// Generate the subgroup that the moves reach, and count its states by depth
#[derive(clap::Args)]
#[command(arg = on_the_cpu(), after_help = "Examples:
  permafrost line census
  permafrost line census --length 8 --window 4")]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let puzzle = args.shape.puzzle()?;
    options.solver()?.announce_cpu("no engine does a census");
    let _task = options.watch().task("counting");
    let counts = args.shape.window.search().census(puzzle.length())?;
    output.census(&counts, &format!(" of {} arrangements", puzzle.arrangements()))
}
