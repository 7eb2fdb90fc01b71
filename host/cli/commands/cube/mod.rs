//! `permafrost cube`.

mod census;
mod files;
mod net;
mod play;
pub mod reading;
mod register;
mod rules;
mod scramble;
mod solve;
mod state;
mod svg;

use anyhow::Result;

use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, notice};

/// Solve, scramble and play the 2x2x2 cube
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost cube solve \"R U2 F' R2 U F2 R' U R2 F U'\"
  permafrost cube scramble --count 5
  permafrost cube play")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Move(state::MoveArgs),
    Load(state::LoadArgs),
    Reset(state::ResetArgs),
    Show(state::ShowArgs),
    Play(play::Args),
    Scramble(scramble::Args),
    Census(census::Args),
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    match args.command {
        Command::Solve(args) => solve::run(args, options, output),
        Command::Move(args) => state::turn(args, options, output),
        Command::Load(args) => state::load(args, options, output),
        Command::Reset(args) => state::reset(args, options, output),
        Command::Show(args) => state::show(args, options, output),
        Command::Play(args) => play::run(args, options),
        Command::Scramble(args) => scramble::run(args, options, output),
        Command::Census(args) => census::run(args, options, output),
    }
}

/// Says that the CPU does some work, unless that was asked for.
fn announce_cpu(options: &Options, work: &str) {
    if options.device != Device::Cpu {
        let waveform = options.vcd.as_ref().map_or("", |_| ", and writes no waveform");
        notice(format_args!("note: no engine does {work}, so it runs on the CPU{waveform}"));
    }
}

/// A count with its noun: `1 move`, `2 moves`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
