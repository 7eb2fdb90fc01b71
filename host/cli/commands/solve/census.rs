//! `permafrost census`.

use anyhow::Result;
use permafrost::Puzzle;
use permafrost::solve::Search;

use super::rules::Rules;
use crate::cli::{options::Options, output::Output};

/// Count any puzzle's states at each distance from solved
#[derive(clap::Args)]
#[command(after_help = "\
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
    let search = Search::new(&Puzzle::open(&args.puzzle)?, args.rules.options())?;
    options.solver()?.announce_cpu("no engine does a census");
    output.census(&search.census(&options.watch())?, "")
}
