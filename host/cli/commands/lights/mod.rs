//! `permafrost lights`: Lights Out.

mod picture;
mod play;
mod random;
mod register;
mod solve;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use permafrost::input;
use permafrost::lights::{Mode, Puzzle, Size};
use permafrost::quote;

use crate::cli::failure::bad_input;
use crate::cli::{options::Options, output::Output};

/// Lights Out: put every light out with the fewest presses
#[derive(clap::Args)]
#[command(
    after_help = "A board is its rows with / between them. Write off and on as 0 1, . # or - x.

Examples:
  permafrost lights solve 110/100/000
  permafrost lights random --size 7x7
  permafrost lights play"
)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::SolveArgs),
    Check(solve::CheckArgs),
    Press(register::PressArgs),
    Load(register::LoadArgs),
    Show(register::ShowArgs),
    Reset(register::ResetArgs),
    Random(random::Args),
    Play(play::Args),
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    match args.command {
        Command::Solve(args) => solve::solve(args, options, output),
        Command::Check(args) => solve::check(args, options, output),
        Command::Press(args) => register::press(args, options, output),
        Command::Load(args) => register::load(args, options, output),
        Command::Show(args) => register::show(args, options, output),
        Command::Reset(args) => register::reset(args, options, output),
        Command::Random(args) => random::run(args, options, output),
        Command::Play(args) => play::run(args, options),
    }
}

#[derive(clap::Args, Clone, Copy)]
struct ModeArg {
    /// What a press toggles: the cell and its neighbours, or its whole row and column
    /// [default: classic for a new board]
    #[arg(long, value_parser = mode_parser())]
    mode: Option<Mode>,
}

fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.map(Mode::name)).try_map(|name| name.parse::<Mode>())
}

#[derive(clap::Args)]
struct BoardArg {
    /// Rows with / between them, such as 110/100/000 or -x-/xxx/-x-, or a Flip game ID
    #[arg(value_name = "GRID", allow_hyphen_values = true)]
    grid: Option<String>,

    /// The rest of a board that was not quoted. Only the first word can start with a dash, or this
    /// would swallow the options.
    #[arg(hide = true)]
    rest: Vec<String>,
}

impl BoardArg {
    fn text(&self) -> String {
        itertools::join(self.grid.iter().chain(&self.rest), " ")
    }

    fn parse(&self, mode: ModeArg, size: Option<Size>) -> Result<Option<Puzzle>> {
        let parse = |_| parse_argument(&self.text(), mode, size);
        self.grid.as_ref().map(parse).transpose()
    }
}

fn parse_argument(text: &str, mode: ModeArg, size: Option<Size>) -> Result<Puzzle> {
    let is_option = |word: &str| word.starts_with('-') && word.contains(char::is_lowercase);
    if let Some(word) = text.split(' ').next().filter(|w| is_option(&w.replace('x', ""))) {
        let word = quote(word);
        return Err(bad_input(format_args!("{word} is neither a board nor an option; see --help")));
    }
    Ok(input::board(text, mode.mode, size)?)
}
