//! `permafrost line move`, `load`, `show` and `reset`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use permafrost::line::{LENGTH, Puzzle};
use permafrost::line::{Line, Search};
use permafrost::{Contents, Register};
use serde_json::json;

use super::{Window, parse_line, picture};
use crate::cli::{failure::bad_input, options::Options, output::Output};

/// Make moves on the line in the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost line move 1 2 1
  permafrost line move '(0 1)3 [1, 2]'
  permafrost line move 0 2 --from '5 6 2 1 4 3'")]
pub struct MoveArgs {
    /// Where each reversed window starts, from 0; brackets and repeats are allowed
    #[arg(required = true)]
    moves: Vec<String>,

    /// Load this line first. A simulated chip starts solved at every command
    #[arg(long, value_name = "LINE")]
    from: Option<Line>,

    #[command(flatten)]
    window: Window,

    #[command(flatten)]
    show: ShowArgs,
}

/// Put a line in the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost line load 6 4 2 5 3 1 --device usb
  permafrost line load 642531 --svg line.svg")]
pub struct LoadArgs {
    /// The numbers from left to right
    #[arg(required = true)]
    numbers: Vec<String>,

    #[command(flatten)]
    show: ShowArgs,
}

/// Read the line in the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost line show --device usb")]
pub struct ShowArgs {
    /// Also draw the line in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// Sort the line in the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost line reset --device usb")]
pub struct ResetArgs {}

pub fn make_moves(args: MoveArgs, options: &Options, output: &mut Output) -> Result<()> {
    let length = args.from.map_or(LENGTH, |line| line.numbers().len());
    let puzzle = args.window.puzzle(length)?;
    let moves = puzzle.parse_moves(&args.moves.join(" ")).map_err(bad_input)?;
    print_after(puzzle, (args.from, &moves), args.show.svg.as_deref(), options, output)
}

pub fn load(args: LoadArgs, options: &Options, output: &mut Output) -> Result<()> {
    let line = parse_line(&args.numbers)?;
    if line.numbers().len() != LENGTH {
        return Err(bad_input(format_args!(
            "the register holds {LENGTH} numbers; give other lines to `line solve` or `line move --from`"
        )));
    }
    print_after(Puzzle::CLASSIC, (Some(line), &[]), args.show.svg.as_deref(), options, output)
}

pub fn show(args: ShowArgs, options: &Options, output: &mut Output) -> Result<()> {
    print_after(Puzzle::CLASSIC, (None, &[]), args.svg.as_deref(), options, output)
}

pub fn reset(_: ResetArgs, options: &Options, output: &mut Output) -> Result<()> {
    print_after(Puzzle::CLASSIC, (Some(Puzzle::CLASSIC.goal()), &[]), None, options, output)
}

/// Loads a line if one is given, makes the moves, and prints the register.
fn print_after(
    puzzle: Puzzle,
    (start, moves): (Option<Line>, &[u8]),
    svg: Option<&Path>,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    let mut solver = options.solver()?;
    let mut register = Register::new(&mut solver, Search::with_window(puzzle.window()));
    start.map_or(Ok(()), |line| register.load(line))?;
    register.make(moves)?;
    let Contents { state: line, done, device, .. } = register.read()?;
    let record = json!({ "state": line.to_string(), "done": done, "device": device.name() });
    let remark = if done { "  # solved" } else { "" };
    output.result(&record, format_args!("{line}{remark}"))?;
    svg.map_or(Ok(()), |path| picture::save(path, puzzle, line, &[]))
}
