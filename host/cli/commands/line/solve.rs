//! `permafrost line solve`.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use permafrost::{Chip, EngineKind};
use permafrost_puzzles::line::{LENGTH, Line, Moves, Puzzle, Solver, Unsolvable};
use serde::{Serialize, Serializer};

use super::file::LineReader;
use super::register::Register;
use super::{Window, beyond_the_engine, parse_line, picture};
use crate::cli::batch;
use crate::cli::device;
use crate::cli::failure::no_solution;
use crate::cli::input::Input;
use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, notice};

/// Find a shortest solution; ties go to the first in numeric order
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost line solve 1 3 2 6 5 4
  permafrost line solve 6 4 2 5 3 1 --svg steps.svg
  permafrost line solve 8 7 6 5 4 3 2 1 --window 2
  permafrost line solve --file lines.txt --json")]
pub struct Args {
    /// The numbers from left to right [default: the line in the chip's register]
    numbers: Vec<String>,

    /// Solve every line of a file; - is standard input
    #[arg(long, value_name = "F", conflicts_with_all = ["numbers", "svg"])]
    file: Option<PathBuf>,

    #[command(flatten)]
    window: Window,

    /// Also draw the solution, step by step, in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// A line, and the rules to solve it by.
#[derive(Clone, Copy)]
pub struct Task {
    puzzle: Puzzle,
    line: Line,
}

impl Task {
    /// What parity rules out is refused here, before any device is opened.
    pub fn new(line: Line, window: Window) -> Result<Task> {
        let puzzle = window.puzzle(line.numbers().len())?;
        match puzzle.obstacle(line) {
            Some(obstacle) => Err(no_solution(obstacle)),
            None => Ok(Task { puzzle, line }),
        }
    }
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let mut solvers = Solvers { options, chip: None, cpu: HashMap::new() };
    if let Some(path) = &args.file {
        let (input, reader) = (Input::open(path)?, LineReader::new(args.window));
        return batch::solve_file(input, reader, output, |tasks, answers| {
            solvers.solve(tasks, |verdict| match verdict {
                Ok(found) => answers.solved(&found, &found.moves),
                Err(error) => answers.failed(&error),
            })
        });
    }
    let mut report = |puzzle, line, found: Found| {
        output.result(&found, &found.moves)?;
        output.flush()?;
        if !options.json {
            notice(&found);
        }
        let svg = args.svg.as_deref();
        svg.map_or(Ok(()), |path| picture::save(path, puzzle, line, &found.moves))
    };
    if args.numbers.is_empty() {
        let mut register = Register::open(args.window.puzzle(LENGTH)?, options)?;
        let ((line, _), (moves, cycles)) = (register.read()?, register.solve()?);
        return report(register.puzzle, line, Found::new(moves, &register.device, cycles));
    }
    let task = Task::new(parse_line(&args.numbers)?, args.window)?;
    solvers.solve(&[task], |verdict| report(task.puzzle, task.line, verdict?))
}

/// The chip for the classic puzzle and the CPU for the rest, each started when first needed.
struct Solvers<'a> {
    options: &'a Options,
    chip: Option<Chip>,
    cpu: HashMap<Puzzle, Solver>,
}

impl<'a> Solvers<'a> {
    fn solve(
        &mut self,
        tasks: &[Task],
        mut deliver: impl FnMut(Result<Found<'a>>) -> Result<()>,
    ) -> Result<()> {
        let mut report = |verdict: Result<Moves, Unsolvable>, device: &'a Device, cycles| {
            let found = verdict.map(|moves| Found::new(moves, device, cycles));
            deliver(found.map_err(no_solution))
        };
        for alike in tasks.chunk_by(|a, b| a.puzzle == b.puzzle) {
            let puzzle = alike[0].puzzle;
            let lines: Vec<Line> = alike.iter().map(|task| task.line).collect();
            if puzzle == Puzzle::CLASSIC && self.chip.is_none() {
                self.chip = device::open(self.options, EngineKind::Line)?;
            }
            if let (Puzzle::CLASSIC, Some(chip)) = (puzzle, &mut self.chip) {
                let device = &self.options.device;
                chip.solve_lines(&lines, |found| {
                    report(found.solution, device, Some(found.cycles))
                })?;
                continue;
            }
            if self.cpu.is_empty() {
                beyond_the_engine(self.options);
            }
            let solver = self.cpu.entry(puzzle).or_insert_with(|| Solver::new(puzzle));
            for line in lines {
                report(solver.solve(line), &Device::Cpu, None)?;
            }
        }
        Ok(())
    }
}

/// A solution and who found it. It displays as a remark for people.
#[derive(Serialize)]
struct Found<'a> {
    #[serde(serialize_with = "as_text")]
    moves: Moves,
    length: usize,
    device: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cycles: Option<f64>,
}

fn as_text<S: Serializer>(moves: &Moves, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(moves)
}

impl<'a> Found<'a> {
    fn new(moves: Moves, device: &'a Device, cycles: Option<f64>) -> Found<'a> {
        Found { length: moves.len(), moves, device: device.name(), cycles }
    }
}

impl fmt::Display for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.length {
            0 => write!(f, "already solved ({}", self.device),
            1 => write!(f, "1 move ({}", self.device),
            length => write!(f, "{length} moves ({}", self.device),
        }?;
        match self.cycles {
            Some(cycles) => write!(f, ", {cycles:.0} cycles)"),
            None => write!(f, ")"),
        }
    }
}
