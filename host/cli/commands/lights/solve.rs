//! `permafrost lights solve` and `check`.

use std::{fmt, path::PathBuf};

use anyhow::Result;
use permafrost::input::{Entries, Origin};
use permafrost::lights::{EXHAUSTIVE_BITS, Grid, Mode, Puzzle, Search, Size, Solution};
use permafrost::{Error, Found, Register};
use serde::Serialize;
use serde_json::json;

use super::{BoardArg, ModeArg, picture};
use crate::cli::batch::{self, Record, signed};
use crate::cli::column::Column;
use crate::cli::failure::{bad_input, no_solution};
use crate::cli::options::Options;
use crate::cli::output::{Output, counted, notice};

/// Find the fewest presses; with no board, for the one in the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost lights solve 110/100/000
  permafrost lights solve 011/011/000 --mode row-column
  permafrost lights solve 110100000 --size 3x3
  permafrost lights solve 3x3:d074191345d1644c17058,798
  permafrost lights solve '#.#/.../#.#' --svg steps.svg
  permafrost lights solve --file boards.txt --json")]
pub struct SolveArgs {
    #[command(flatten)]
    source: Source,

    /// Also draw the solution in this file
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    svg: Option<PathBuf>,
}

/// Say whether a board is solvable, and whether it is solved; exit with 1 if it has no solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost lights check -x---/--x--/xx---/--x--/-xxx-
  permafrost lights check --device usb")]
pub struct CheckArgs {
    #[command(flatten)]
    source: Source,
}

#[derive(clap::Args)]
struct Source {
    #[command(flatten)]
    board: BoardArg,

    /// Take every board of a file; - is standard input. A board stands on one line, or has a row
    /// on each line and a blank line after it
    #[arg(long, value_name = "F", conflicts_with = "grid")]
    file: Option<PathBuf>,

    #[command(flatten)]
    column: Column,

    /// The boards' size, by which a flat run of cells is parted into rows
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,

    #[command(flatten)]
    mode: ModeArg,
}

/// A board that has been solved.
struct Solved<'a> {
    found: &'a Found<Solution>,
    origin: &'a Origin,
    /// The board, unless it is one of a file's.
    alone: Option<&'a Puzzle>,
    /// Whether it is dark: by `done_o`, if it is the register's.
    done: bool,
}

impl Source {
    /// Has `print` show each board that has a solution.
    fn judge(
        &self,
        options: &Options,
        output: &mut Output,
        mut print: impl FnMut(Solved, &mut Output) -> Result<()>,
    ) -> Result<()> {
        let mut report =
            |found: &Found<Solution>, origin: &Origin, alone, done, output: &mut Output| {
                let done = Option::unwrap_or(done, found.solution.presses.is_empty());
                print(Solved { found, origin, alone, done }, output)
            };
        let (mut solver, mut search) = (options.solver()?, Search::default());
        if let Some(path) = &self.file {
            let entries = Entries::lights(path, self.mode.mode, self.size, &options.watch())?;
            return batch::solve_file(
                (&mut solver, &mut search),
                self.column.pick(entries),
                output,
                |f, o, output| report(f, o, None, None, output),
            );
        }
        if let Some(puzzle) = self.board.parse(self.mode, self.size)? {
            let found = solver.solve(&mut search, puzzle.clone());
            let found = found.map_err(|error| with_proof(error, &puzzle, options))?;
            let origin = Origin::argument(&self.board.text());
            return report(&found, &origin, Some(&puzzle), None, output);
        }
        if self.size.is_some() {
            return Err(bad_input("--size says how to read a board, so give one, or --file"));
        }
        let mut register = Register::new(&mut solver, Search::default());
        let held = register.read()?;
        let (puzzle, found) = match self.mode.mode {
            Some(mode) if Some(mode) != held.state.mode() => {
                let puzzle = Puzzle::new(held.state.lights().clone(), mode);
                (puzzle.clone(), solver.solve(&mut search, puzzle))
            }
            _ => (held.state, register.solve()),
        };
        let found = found.map_err(|error| with_proof(error, &puzzle, options))?;
        let origin = Origin::argument(&puzzle.lights().to_string());
        report(&found, &origin, Some(&puzzle), Some(held.done), output)
    }
}

#[derive(Serialize)]
struct Finding<'a> {
    presses: &'a str,
    length: usize,
    optimal: bool,
    /// So that `--file` reads the answer back as the same question.
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<&'static str>,
}

/// `text` above the board, if there is one to show, which has `marks` in brackets.
fn illustrated(text: impl fmt::Display, puzzle: Option<&Puzzle>, marks: &Grid) -> String {
    match puzzle.filter(|_| picture::fits_terminal(marks.size())) {
        Some(puzzle) => format!("{text}\n{}", picture::text(puzzle.lights(), marks, false)),
        None => text.to_string(),
    }
}

/// Under "no solution", draws the board with the pattern that proves it.
fn with_proof(error: Error, puzzle: &Puzzle, options: &Options) -> anyhow::Error {
    let is_drawn = matches!(error, Error::NoSolution(_))
        && !options.json
        && picture::fits_terminal(puzzle.lights().size());
    match is_drawn.then(|| puzzle.solve()) {
        Some(Err(proof)) => no_solution(illustrated(&proof, Some(puzzle), &proof.pattern)),
        _ => error.into(),
    }
}

pub fn solve(args: SolveArgs, options: &Options, output: &mut Output) -> Result<()> {
    let mut unproven = 0;
    args.source.judge(options, output, |Solved { found, origin, alone, .. }, output| {
        let Solution { presses, optimal, .. } = &found.solution;
        let (text, length) = (presses.to_string(), presses.count());
        let mode = alone.map_or(args.source.mode.mode, Puzzle::mode);
        let mode = mode.filter(|&mode| mode != Mode::Classic).map(Mode::name);
        let finding = Finding { presses: &text, length, optimal: *optimal, mode };
        output.result(&Record::new(finding, found, origin), &text)?;
        unproven += usize::from(!optimal);
        let Some(puzzle) = alone else { return Ok(()) };
        output.remark(illustrated(signed(counted(length, "press"), found), alone, presses))?;
        args.svg.as_deref().map_or(Ok(()), |path| picture::save_solution(path, puzzle, presses))
    })?;
    if unproven > 0 {
        output.flush()?;
        notice(format_args!(
            "note: with over 2^{EXHAUSTIVE_BITS} candidates, the search was cut short for {unproven} \
             of the boards; each answer is valid, but a shorter one may exist"
        ));
    }
    Ok(())
}

pub fn check(args: CheckArgs, options: &Options, output: &mut Output) -> Result<()> {
    args.source.judge(options, output, |Solved { found, origin, done, .. }, output| {
        let record = Record::new(json!({"solvable": true, "solved": done}), found, origin);
        output.result(&record, if done { "solved" } else { "solvable, not solved" })
    })
}
