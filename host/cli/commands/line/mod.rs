//! `permafrost line`: the 1D Rubik.

mod census;
mod picture;
mod play;
mod register;
mod scramble;
mod solve;

use anyhow::Result;
use permafrost::line::{LENGTH, Puzzle, WINDOW};
use permafrost::line::{Line, Search};

use crate::cli::{failure::bad_input, options::Options, output::Output};

/// The 1D Rubik: sort six numbers by reversing four at a time
#[derive(clap::Args)]
#[command(after_help = "Move 0, 1 or 2 reverses the four numbers that start at that position.

Examples:
  permafrost line solve 1 3 2 6 5 4
  permafrost line move 1 2 1
  permafrost line play")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Move(register::MoveArgs),
    Load(register::LoadArgs),
    Show(register::ShowArgs),
    Reset(register::ResetArgs),
    Scramble(scramble::Args),
    Census(census::Args),
    Play(play::Args),
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    match args.command {
        Command::Solve(args) => solve::run(args, options, output),
        Command::Move(args) => register::make_moves(args, options, output),
        Command::Load(args) => register::load(args, options, output),
        Command::Show(args) => register::show(args, options, output),
        Command::Reset(args) => register::reset(args, options, output),
        Command::Scramble(args) => scramble::run(args, options, output),
        Command::Census(args) => census::run(args, options, output),
        Command::Play(args) => play::run(args, options),
    }
}

#[derive(clap::Args, Clone, Copy)]
struct Window {
    /// How many numbers a move reverses
    #[arg(long, value_name = "N", default_value_t = WINDOW)]
    window: usize,
}

impl Window {
    fn search(self) -> Search {
        Search::with_window(self.window)
    }

    fn puzzle(self, length: usize) -> Result<Puzzle> {
        Puzzle::new(length, self.window)
            .map_err(|error| bad_input(format_args!("{error}; see --help")))
    }
}

#[derive(clap::Args, Clone, Copy)]
struct Shape {
    /// How many numbers stand in the line, at most 10
    #[arg(long, value_name = "N", default_value_t = LENGTH)]
    length: usize,
    #[command(flatten)]
    window: Window,
}

impl Shape {
    fn puzzle(self) -> Result<Puzzle> {
        self.window.puzzle(self.length)
    }
}

/// A line given as one argument or as several.
fn parse_line(words: &[String]) -> Result<Line> {
    words.join(" ").parse().map_err(bad_input)
}
