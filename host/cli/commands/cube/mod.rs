//! `permafrost cube`.

pub mod net;
mod play;
pub mod reading;
mod state;
pub mod svg;

use anyhow::Result;

use super::solve::rules::Rules;
use super::solve::{self, Subject, census, scramble};
use crate::cli::options::{Options, on_the_cpu};
use crate::cli::output::Output;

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
    /// Find a shortest solution
    ///
    /// This is `solve 2x2x2`, on the simulated chip unless a device is named, and with the moves
    /// alone on stdout. The solution turns U, R and F, and applies to the cube as it is held at the
    /// end of the scramble. With no state, the cube in the chip's register is solved.
    #[command(after_help = "\
Examples:
  permafrost cube solve \"R U2 F' R2 U F2 R' U R2 F U'\"
  permafrost cube solve WWGG WBRR RRGY YBYB GYOO OOWB --svg steps.svg
  permafrost cube solve --file cstimer.txt --device cpu --json
  permafrost cube solve \"R U R' U R U2 R'\" --all --slack 1
  permafrost cube solve \"R U2 F' R2 U\" --to \"UUUU ???? ???? DDDD ???? ????\"
  permafrost cube solve \"R U2 F' R2 U F2\" --cost U=1,R=1,F=2.5,F2=4")]
    Solve(Box<solve::Request>),
    Move(state::MoveArgs),
    Load(state::LoadArgs),
    Reset(state::ResetArgs),
    Show(state::ShowArgs),
    Play(play::Args),

    /// Make scrambles that lead to uniformly random states
    ///
    /// This is `scramble 2x2x2 --competition`, unless a distance or other rules are given.
    #[command(arg = on_the_cpu(), after_help = "\
Examples:
  permafrost cube scramble --count 5
  permafrost cube scramble --distance 11 --seed 7 --svg hardest.svg
  permafrost cube scramble --count 100 | permafrost cube solve --file -")]
    Scramble(scramble::Scrambles),

    /// Count the states at each distance from solved
    ///
    /// This is `census 2x2x2`.
    #[command(arg = on_the_cpu(), after_help = "\
Examples:
  permafrost cube census
  permafrost cube census --metric qtm --moves UR")]
    Census(Rules),
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    match args.command {
        Command::Solve(args) => solve::answer(Subject::Cube, &args, options, output),
        Command::Move(args) => state::turn(args, options, output),
        Command::Load(args) => state::load(args, options, output),
        Command::Reset(args) => state::reset(args, options, output),
        Command::Show(args) => state::show(args, options, output),
        Command::Play(args) => play::run(args, options),
        Command::Scramble(args) => scramble::make(Subject::Cube, &args, options, output),
        Command::Census(args) => census::count(Subject::Cube, &args, options, output),
    }
}
