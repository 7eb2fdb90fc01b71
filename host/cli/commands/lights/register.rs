//! `permafrost lights press`, `load`, `show` and `reset`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use permafrost::Chip;
use permafrost_puzzles::lights::{Grid, Mode, Puzzle, Size};
use serde_json::json;

use super::solvers::{Solvers, Verdict};
use super::{BoardArg, ModeArg, parse_argument, picture, usual_size};
use crate::cli::failure::bad_input;
use crate::cli::options::{Device, Options};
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
    #[arg(long, value_name = "GRID", allow_hyphen_values = true, conflicts_with = "size")]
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
    let mut register = Register::open(options);
    let start = match &args.from {
        Some(board) => parse_argument(board, args.shape.mode)?,
        None => register.reshaped(args.shape.size, args.shape.mode)?,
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
    register.press(&cells)?;
    register.print(args.show.svg.as_deref(), output)
}

pub fn load(args: LoadArgs, options: &Options, output: &mut Output) -> Result<()> {
    let missing = || bad_input("give the board to load, as in `lights load 110/100/000`");
    let puzzle = args.board.parse(args.mode)?.ok_or_else(missing)?;
    let mut register = Register::open(options);
    register.keep(puzzle)?;
    register.print(args.show.svg.as_deref(), output)
}

pub fn show(args: ShowArgs, options: &Options, output: &mut Output) -> Result<()> {
    Register::open(options).print(args.svg.as_deref(), output)
}

pub fn reset(args: ResetArgs, options: &Options, output: &mut Output) -> Result<()> {
    let mut register = Register::open(options);
    let shaped = register.reshaped(args.size, args.mode)?;
    register.keep(shaped.with_lights(Grid::empty(shaped.lights().size())))?;
    register.print(None, output)
}

/// The chip's register, or a stand-in on the CPU for what the chip cannot hold.
pub struct Register<'a> {
    pub solvers: Solvers<'a>,
    stand_in: Option<Puzzle>,
}

enum Holder<'a> {
    Chip(&'a mut Chip),
    Cpu(&'a mut Puzzle),
}

impl<'a> Register<'a> {
    pub fn open(options: &'a Options) -> Register<'a> {
        Register { solvers: Solvers::new(options), stand_in: None }
    }

    fn holder(&mut self) -> Result<Holder<'_>> {
        if self.stand_in.is_none()
            && let Some(chip) = self.solvers.chip()?
        {
            return Ok(Holder::Chip(chip));
        }
        let dark = || Puzzle::new(Grid::empty(usual_size()), Mode::Classic);
        Ok(Holder::Cpu(self.stand_in.get_or_insert_with(dark)))
    }

    pub fn device(&self) -> &'a Device {
        match self.stand_in {
            Some(_) => &Device::Cpu,
            None => self.solvers.device(),
        }
    }

    /// The board, and whether it is reported as solved.
    pub fn read(&mut self) -> Result<(Puzzle, bool)> {
        Ok(match self.holder()? {
            Holder::Chip(chip) => {
                let seen = chip.read_lights()?;
                (Puzzle::new(seen.lights, seen.mode), seen.done)
            }
            Holder::Cpu(puzzle) => (puzzle.clone(), puzzle.lights().is_empty()),
        })
    }

    /// The register's board under another mode if one is given, and dark if a size is.
    pub fn reshaped(&mut self, size: Option<Size>, ModeArg { mode }: ModeArg) -> Result<Puzzle> {
        let (held, _) = self.read()?;
        let lights = size.map_or_else(|| held.lights().clone(), Grid::empty);
        Ok(Puzzle::new(lights, mode.or(held.mode()).unwrap_or_default()))
    }

    pub fn load(&mut self, puzzle: Puzzle) -> Result<()> {
        // A stand-in never goes back to the chip, so that its notice comes once.
        if self.stand_in.is_none()
            && let Some((chip, mode)) = self.solvers.chip_for(&puzzle)?.zip(puzzle.mode())
        {
            chip.load_lights(puzzle.lights(), mode)?;
        } else {
            self.stand_in = Some(puzzle);
        }
        Ok(())
    }

    /// Loads a board for later commands to find, which a stand-in could not do for a chip.
    fn keep(&mut self, puzzle: Puzzle) -> Result<()> {
        match self.solvers.obstacle(&puzzle)? {
            None => self.load(puzzle),
            Some(obstacle) => Err(bad_input(format_args!(
                "{obstacle}; give this board to `lights solve` or `lights press --from`"
            ))),
        }
    }

    pub fn press(&mut self, cells: &[(usize, usize)]) -> Result<()> {
        match self.holder()? {
            Holder::Chip(chip) => _ = chip.press_lights(cells)?,
            Holder::Cpu(puzzle) => {
                let mut presses = Grid::empty(puzzle.lights().size());
                for &(row, column) in cells {
                    presses.toggle(row, column);
                }
                *puzzle = puzzle.with_lights(puzzle.after(&presses));
            }
        }
        Ok(())
    }

    pub fn solve(&mut self) -> Result<Verdict<'a>> {
        let device = self.solvers.device();
        Ok(match self.holder()? {
            Holder::Chip(chip) => Verdict::of_chip(chip.solve_lights_register()?, device),
            Holder::Cpu(puzzle) => Verdict::on_cpu(puzzle),
        })
    }

    fn print(&mut self, svg: Option<&Path>, output: &mut Output) -> Result<()> {
        let (puzzle, done) = self.read()?;
        let (lights, mode) = (puzzle.lights(), puzzle.mode().map_or("matrix", Mode::name));
        let record = json!({
            "lights": lights.to_string(),
            "mode": mode,
            "done": done,
            "device": self.device().name(),
        });
        let state = if done { "solved".into() } else { format!("{} lit", lights.count()) };
        let mut text = format!("{lights}  ({} {mode}, {state})", lights.size());
        if picture::fits_terminal(lights.size()) {
            let unmarked = Grid::empty(lights.size());
            text = format!("{text}\n{}", picture::text(lights, &unmarked, use_colour()));
        }
        output.result(&record, text)?;
        svg.map_or(Ok(()), |path| picture::save_board(path, lights))
    }
}
