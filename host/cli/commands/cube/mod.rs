//! `permafrost cube`.

mod census;
mod net;
mod play;
pub mod reading;
mod report;
pub mod rules;
mod scramble;
mod solve;
mod state;
mod svg;

use anyhow::Result;

use crate::cli::{options::Options, output::Output};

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
