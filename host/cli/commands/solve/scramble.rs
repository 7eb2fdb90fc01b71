//! `permafrost scramble`.

use anyhow::Result;
use permafrost::solve::Search;
use permafrost::{Device, Puzzle};
use serde_json::json;

use super::rules::Rules;
use crate::cli::output::{Output, printable};
use crate::cli::{draws::Draws, options::Options};

/// Make short scrambles that lead to uniformly random states of any puzzle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost scramble 3x3x3 --count 5
  permafrost scramble 3x3x3 --moves R,U --seed 7
  permafrost scramble skewb --count 100 | permafrost solve skewb --file -")]
pub struct Args {
    #[arg(help = Puzzle::NAMES)]
    puzzle: String,

    #[command(flatten)]
    draws: Draws,

    #[command(flatten)]
    rules: Rules,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let search = Search::new(&Puzzle::open(&args.puzzle)?, args.rules.options())?;
    options.solver()?.announce_cpu("no engine does scrambling");
    let watch = options.watch();
    args.draws.each(options, |rng| {
        let scramble = search.scramble(rng, &watch)?;
        let record = json!({"scramble": scramble, "device": Device::Cpu.name()});
        output.result(&record, printable(&scramble))
    })
}
