//! `permafrost lights press`, `load`, `show` and `reset`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use permafrost::lights::{Grid, Mode, Puzzle, Search, Size};
use permafrost::{Contents, Error, Register};
use serde_json::json;

use super::{BoardArg, ModeArg, parse_argument, picture};
use crate::cli::failure::bad_input;
use crate::cli::options::Options;
use crate::cli::output::{Output, use_colour};

/// Press cells of the board in the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost lights press 3 3
  permafrost lights press 1 1 2 5 --device usb
  permafrost lights press 1 1 --from 110/100/000")]
pub struct PressArgs {
    /// The row and column of each cell, counted from 1 at the top left
    #[arg(required = true, num_args = 2.., value_names = ["ROW", "COL"])]
    cells: Vec<usize>,

    /// Load this board first. A simulated chip starts dark, 5x5 and classic at every command
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    from: Option<String>,

    #[command(flatten)]
    shape: ResetArgs,

    #[command(flatten)]
    show: ShowArgs,
}

/// Put a board in the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost lights load 110/100/000 --device usb
  permafrost lights load -x-/xxx/-x- --mode row-column --svg board.svg")]
pub struct LoadArgs {
    #[command(flatten)]
    board: BoardArg,

    /// The board's size, by which a flat run of cells is parted into rows
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,

    #[command(flatten)]
    mode: ModeArg,

    #[command(flatten)]
    show: ShowArgs,
}

/// Read the board in the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost lights show --device usb")]
pub struct ShowArgs {
    /// Also draw the board in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// Put out every light in the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost lights reset --device usb
  permafrost lights reset --size 7x9 --mode row-column --device usb")]
pub struct ResetArgs {
    /// Start from a dark board of this size [default: the register's]
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,

    #[command(flatten)]
    mode: ModeArg,
}

pub fn press(args: PressArgs, options: &Options, output: &mut Output) -> Result<()> {
    let (cells, []) = args.cells.as_chunks() else {
        return Err(bad_input("the last row has no column: give ROW COL for each cell"));
    };
    let mut solver = options.solver()?;
    let mut register = Register::new(&mut solver, Search::default());
    let start = match &args.from {
        Some(board) => parse_argument(board, args.shape.mode, args.shape.size)?,
        None => reshaped(&mut register, args.shape.size, args.shape.mode)?,
    };
    let size = start.lights().size();
    let on_board = |&[row, column]: &[usize; 2]| {
        if (1..=size.rows()).contains(&row) && (1..=size.columns()).contains(&column) {
            return Ok((row - 1, column - 1));
        }
        Err(bad_input(format_args!(
            "row {row}, column {column} is not on the {size} board; both count from 1"
        )))
    };
    let cells: Vec<_> = cells.iter().map(on_board).collect::<Result<_>>()?;
    if args.from.is_some() || args.shape.size.is_some() || args.shape.mode.mode.is_some() {
        register.load(start)?;
    }
    register.make(&cells)?;
    print(register, args.show.svg.as_deref(), output)
}

pub fn load(args: LoadArgs, options: &Options, output: &mut Output) -> Result<()> {
    let missing = || bad_input("give the board to load, as in `lights load 110/100/000`");
    let puzzle = args.board.parse(args.mode, args.size)?.ok_or_else(missing)?;
    let mut solver = options.solver()?;
    let mut register = Register::new(&mut solver, Search::default());
    store(&mut register, puzzle)?;
    print(register, args.show.svg.as_deref(), output)
}

pub fn show(args: ShowArgs, options: &Options, output: &mut Output) -> Result<()> {
    print(Register::new(&mut options.solver()?, Search::default()), args.svg.as_deref(), output)
}

pub fn reset(args: ResetArgs, options: &Options, output: &mut Output) -> Result<()> {
    let mut solver = options.solver()?;
    let mut register = Register::new(&mut solver, Search::default());
    let shaped = reshaped(&mut register, args.size, args.mode)?;
    store(&mut register, shaped.with_lights(Grid::empty(shaped.lights().size())))?;
    print(register, None, output)
}

/// The register's board under another mode if one is given, and dark if a size is.
pub fn reshaped(
    register: &mut Register<Search>,
    size: Option<Size>,
    ModeArg { mode }: ModeArg,
) -> Result<Puzzle> {
    let held = register.read()?.state;
    let lights = size.map_or_else(|| held.lights().clone(), Grid::empty);
    Ok(Puzzle::new(lights, mode.or(held.mode()).unwrap_or_default()))
}

fn store(register: &mut Register<Search>, puzzle: Puzzle) -> Result<()> {
    match register.store(puzzle) {
        Err(Error::Refused(misfit)) => Err(bad_input(format_args!(
            "{misfit}; give this board to `lights solve` or `lights press --from`"
        ))),
        stored => Ok(stored?),
    }
}

fn print(mut register: Register<Search>, svg: Option<&Path>, output: &mut Output) -> Result<()> {
    let Contents { state: puzzle, done, device, .. } = register.read()?;
    let (lights, mode) = (puzzle.lights(), puzzle.mode().map_or("matrix", Mode::name));
    let record =
        json!({"lights": lights.to_string(), "mode": mode, "done": done, "device": device.name()});
    let state = if done { "solved".into() } else { format!("{} lit", lights.count()) };
    let mut text = format!("{lights}  ({} {mode}, {state})", lights.size());
    if picture::fits_terminal(lights.size()) {
        let unmarked = Grid::empty(lights.size());
        text = format!("{text}\n{}", picture::text(lights, &unmarked, use_colour()));
    }
    output.result(&record, text)?;
    svg.map_or(Ok(()), |path| picture::save_board(path, lights))
}
