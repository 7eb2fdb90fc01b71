//! `permafrost snake`.

use anyhow::Result;
use permafrost::snake::{CLASSIC_TARGET, Search};
use serde::Serialize;

use crate::cli::{batch::signed, options::Options, output::Output};

/// Place the digits 1 to 9 so that a + 13b/c + d + 12e - f - 11 + gh/i - 10 meets a target
#[derive(clap::Args)]
#[command(after_help = "Each solution is printed as the digits a to i.

Examples:
  permafrost snake
  permafrost snake --target 100 --json")]
pub struct Args {
    /// The whole number that the snake must come to
    #[arg(long, value_name = "N", default_value_t = CLASSIC_TARGET, allow_negative_numbers = true)]
    target: i64,
}

#[derive(Serialize)]
struct Record<'a> {
    digits: String,
    device: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cycles: Option<u64>,
}

pub fn run(Args { target }: Args, options: &Options, output: &mut Output) -> Result<()> {
    let found = options.solver()?.solve(&mut Search::default(), target)?;
    let (device, cycles) = (found.device.name(), found.by.cycles().map(|cycles| cycles as u64));
    for snake in &found.solution {
        output.result(&Record { digits: snake.to_string(), device, cycles }, snake)?;
    }
    output.remark(signed(format_args!("{} solutions", found.solution.len()), &found))
}
