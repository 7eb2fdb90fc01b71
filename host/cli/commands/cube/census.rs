//! `permafrost cube census`.

use anyhow::Result;

use super::rules::RuleArgs;
use crate::cli::{options::Options, output::Output};

/// Count the states at each distance from solved
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost cube census
  permafrost cube census --metric qtm --moves UR")]
pub struct Args {
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let search = args.rules.search(None)?;
    options.solver()?.announce_cpu("no engine does a census");
    let _task = options.watch().task("visiting every state");
    output.census(&search.census(), "")
}
