//! `permafrost line move`, `load`, `show` and `reset`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use permafrost::{Chip, EngineKind};
use permafrost_puzzles::line::{LENGTH, Line, Moves, Puzzle, Solver};
use serde_json::json;

use super::{Window, beyond_the_engine, parse_line, picture};
use crate::cli::device;
use crate::cli::failure::{bad_input, no_solution};
use crate::cli::options::{Device, Options};
use crate::cli::output::Output;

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
    let moves = puzzle.parse_moves(&args.moves.join(" "));
    let moves = moves.map_err(bad_input)?;
    let mut register = Register::open(puzzle, options)?;
    if let Some(line) = args.from {
        register.load(line)?;
    }
    register.make(&moves)?;
    register.print(args.show.svg.as_deref(), output)
}

pub fn load(args: LoadArgs, options: &Options, output: &mut Output) -> Result<()> {
    let line = parse_line(&args.numbers)?;
    if line.numbers().len() != LENGTH {
        return Err(bad_input(format_args!(
            "the register holds {LENGTH} numbers; give other lines to `line solve` or `line move --from`"
        )));
    }
    let mut register = Register::open(Puzzle::CLASSIC, options)?;
    register.load(line)?;
    register.print(args.show.svg.as_deref(), output)
}

pub fn show(args: ShowArgs, options: &Options, output: &mut Output) -> Result<()> {
    Register::open(Puzzle::CLASSIC, options)?.print(args.svg.as_deref(), output)
}

pub fn reset(_: ResetArgs, options: &Options, output: &mut Output) -> Result<()> {
    let mut register = Register::open(Puzzle::CLASSIC, options)?;
    register.reset()?;
    register.print(None, output)
}

/// The chip's register, or a stand-in on the CPU that starts solved.
pub struct Register {
    pub puzzle: Puzzle,
    pub device: Device,
    holder: Holder,
}

enum Holder {
    Chip(Box<Chip>),
    Cpu(Line, Solver),
}

impl Register {
    pub fn open(puzzle: Puzzle, options: &Options) -> Result<Register> {
        let chip = if puzzle == Puzzle::CLASSIC {
            device::open(options, EngineKind::Line)?
        } else {
            beyond_the_engine(options);
            None
        };
        let (device, holder) = match chip {
            Some(chip) => (options.device.clone(), Holder::Chip(Box::new(chip))),
            None => (Device::Cpu, Holder::Cpu(puzzle.goal(), Solver::new(puzzle))),
        };
        Ok(Register { puzzle, device, holder })
    }

    /// The line, and whether it is reported as solved.
    pub fn read(&mut self) -> Result<(Line, bool)> {
        Ok(match &mut self.holder {
            Holder::Chip(chip) => chip.read_line().map(|seen| (seen.line, seen.done))?,
            Holder::Cpu(line, _) => (*line, line.is_solved()),
        })
    }

    pub fn make(&mut self, moves: &[u8]) -> Result<()> {
        match &mut self.holder {
            Holder::Chip(chip) => _ = chip.move_line(moves)?,
            Holder::Cpu(line, _) => *line = self.puzzle.apply(*line, moves),
        }
        Ok(())
    }

    pub fn load(&mut self, new: Line) -> Result<()> {
        match &mut self.holder {
            Holder::Chip(chip) => _ = chip.load_line(new)?,
            Holder::Cpu(line, _) => *line = new,
        }
        Ok(())
    }

    fn reset(&mut self) -> Result<()> {
        match &mut self.holder {
            Holder::Chip(chip) => _ = chip.reset_line()?,
            Holder::Cpu(line, _) => *line = self.puzzle.goal(),
        }
        Ok(())
    }

    /// A shortest solution, and its cycles if a chip found it.
    pub fn solve(&mut self) -> Result<(Moves, Option<f64>)> {
        let (solution, cycles) = match &mut self.holder {
            Holder::Chip(chip) => {
                let answer = chip.solve_line_register()?;
                (answer.solution, Some(answer.cycles))
            }
            Holder::Cpu(line, solver) => (solver.solve(*line), None),
        };
        Ok((solution.map_err(no_solution)?, cycles))
    }

    fn print(&mut self, svg: Option<&Path>, output: &mut Output) -> Result<()> {
        let (line, done) = self.read()?;
        let record =
            json!({ "state": line.to_string(), "done": done, "device": self.device.name() });
        let remark = if done { "  # solved" } else { "" };
        output.result(&record, format_args!("{line}{remark}"))?;
        svg.map_or(Ok(()), |path| picture::save(path, self.puzzle, line, &[]))
    }
}
