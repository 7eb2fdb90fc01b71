//! `permafrost snake`.

use anyhow::Result;
use permafrost::EngineKind;
use permafrost_hdl::protocol::snake::TARGETS;
use permafrost_puzzles::snake::{self, CLASSIC_TARGET};
use serde::Serialize;

use crate::cli::device;
use crate::cli::failure::no_solution;
use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, notice};
use crate::cli::progress::Progress;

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
    let chip = match TARGETS.contains(&target) {
        true => device::open(options, EngineKind::Snake)?,
        false => None,
    };
    let (snakes, device, cycles) = match chip {
        Some(mut chip) => {
            let _progress = Progress::spinner("searching");
            let answer = chip.solve_snake(target)?;
            (answer.solution, &options.device, Some(answer.cycles as u64))
        }
        None => (snake::solve(target), &Device::Cpu, None),
    };
    if *device != options.device {
        let (lowest, highest) = TARGETS.into_inner();
        notice(format_args!(
            "note: the engine takes targets from {lowest} to {highest}, so the CPU searched"
        ));
    }
    if snakes.is_empty() {
        return Err(no_solution(format_args!(
            "no solution: no order of the digits comes to {target}"
        )));
    }
    for snake in &snakes {
        let (digits, device) = (snake.to_string(), device.name());
        output.result(&Record { digits, device, cycles }, snake)?;
    }
    output.flush()?;
    if !options.json {
        let effort = cycles.map_or(String::new(), |cycles| format!(", {cycles} cycles"));
        notice(format_args!("{} solutions ({device}{effort})", snakes.len()));
    }
    Ok(())
}
