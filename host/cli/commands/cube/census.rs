//! `permafrost cube census`.

use std::fmt::Write;

use anyhow::Result;
use permafrost_puzzles::cube::search::{Atlas, Target};
use serde_json::json;

use super::announce_cpu;
use super::rules::RuleArgs;
use crate::cli::options::{Device, Options};
use crate::cli::{output::Output, progress::Progress};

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
    let rules = args.rules.rules(None)?;
    announce_cpu(options, "a census");
    let counts = {
        let _progress = Progress::spinner("visiting every state");
        Atlas::new(&rules, &Target::solved()).census()
    };
    let total: usize = counts.iter().sum();
    let mut text = "distance    states\n".to_owned();
    for (distance, count) in counts.iter().enumerate() {
        writeln!(text, "{distance:>8} {count:>9}")?;
    }
    write!(text, "   total {total:>9}")?;
    let record = json!({"counts": counts, "total": total, "device": Device::Cpu.name()});
    output.result(&record, text)
}
