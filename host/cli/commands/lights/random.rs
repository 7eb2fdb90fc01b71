//! `permafrost lights random`.

use anyhow::Result;
use permafrost::Device;
use permafrost::lights::{Mode, Size};
use serde_json::json;

use super::ModeArg;
use crate::cli::options::{Options, on_the_cpu};
use crate::cli::{draws::Draws, output::Output};

/// Print boards drawn uniformly from those that can be solved and are not
#[derive(clap::Args)]
#[command(arg = on_the_cpu(), after_help = "Examples:
  permafrost lights random
  permafrost lights random --size 7x9 --mode row-column --seed 1
  permafrost lights random --count 50 | permafrost lights solve --file -")]
pub struct Args {
    /// Rows and columns, or one number for a square
    #[arg(long, value_name = "ROWSxCOLS", default_value = "5x5")]
    size: Size,

    #[command(flatten)]
    mode: ModeArg,

    #[command(flatten)]
    draws: Draws,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let mode = args.mode.mode.unwrap_or_default();
    // In a file, a line without a slash would run together with the next into one grid.
    let end = if args.size.rows() == 1 { "/" } else { "" };
    // A board that is read back is classic unless it says otherwise.
    let caption = if mode == Mode::Classic { String::new() } else { format!(" ({mode})") };
    args.draws.each(options, |rng| {
        let lights = mode.random_board(args.size, rng).to_string();
        let record = json!({ "lights": lights, "mode": mode.name(), "device": Device::Cpu.name() });
        output.result(&record, format_args!("{lights}{end}{caption}"))
    })
}
