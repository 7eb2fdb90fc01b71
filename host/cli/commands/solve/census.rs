//! `permafrost census`.

use anyhow::Result;
use permafrost::Puzzle;

use super::{Subject, rules::Rules};
use crate::cli::options::{Options, on_the_cpu};
use crate::cli::output::Output;

/// Count any puzzle's states at each distance from solved
#[derive(clap::Args)]
#[command(arg = on_the_cpu(), after_help = "\
Examples:
  permafrost census skewb
  permafrost census 3x3x3 --goal cross
  permafrost census 2x2x2 --moves R,U --metric qtm")]
pub struct Args {
    #[arg(help = Puzzle::NAMES)]
    puzzle: String,

    #[command(flatten)]
    rules: Rules,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    count(Subject::Named(&args.puzzle), &args.rules, options, output)
}

pub fn count(
    subject: Subject,
    rules: &Rules,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    let search = subject.search(|puzzle| rules.options(puzzle))?;
    options.solver()?.announce_cpu("no engine does a census");
    output.census(&search.census(&options.watch())?, "")
}
