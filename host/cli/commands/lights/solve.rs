//! `permafrost lights solve` and `check`.

use std::{fmt, path::PathBuf};

use anyhow::Result;
use permafrost_puzzles::lights::{EXHAUSTIVE_BITS, Grid, Puzzle, Unsolvable};
use serde::Serialize;

use super::file::GridReader;
use super::register::Register;
use super::solvers::{Solvers, Verdict};
use super::{BoardArg, ModeArg, counted_presses, picture};
use crate::cli::batch::{self, Answers, Entry};
use crate::cli::failure::no_solution;
use crate::cli::input::Input;
use crate::cli::options::Options;
use crate::cli::output::{Output, notice};

/// Find the fewest presses; with no board, for the one in the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost lights solve 110/100/000
  permafrost lights solve 011/011/000 --mode row-column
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

    /// Take every board of a file; - is standard input. A line with / or a Flip ID is one board;
    /// other lines are rows, and blank lines part the grids
    #[arg(long, value_name = "F", conflicts_with = "grid")]
    file: Option<PathBuf>,

    #[command(flatten)]
    mode: ModeArg,
}

impl Source {
    /// Has `report` print the verdict for each board.
    fn judge(
        &self,
        options: &Options,
        output: &mut Output,
        mut report: impl FnMut(&Puzzle, Verdict, &mut Answers) -> Result<()>,
    ) -> Result<()> {
        let alone = |puzzle| {
            let puzzle = Ok(puzzle);
            vec![Entry { line: None, puzzle }]
        };
        let mut solvers = Solvers::new(options);
        let solve = |puzzles: &[Puzzle], answers: &mut Answers| {
            solvers.solve(puzzles, |puzzle, verdict| report(puzzle, verdict, answers))
        };
        if let Some(path) = &self.file {
            let reader = GridReader::new(self.mode.mode);
            return batch::solve_file(Input::open(path)?, reader, output, solve);
        }
        if let Some(puzzle) = self.board.parse(self.mode)? {
            return batch::solve_entries(alone(puzzle), output, solve);
        }
        let mut register = Register::open(options);
        let (puzzle, _) = register.read()?;
        match self.mode.mode {
            Some(mode) if Some(mode) != puzzle.mode() => {
                let puzzle = Puzzle::new(puzzle.lights().clone(), mode);
                batch::solve_entries(alone(puzzle), output, |puzzles, answers| {
                    (register.solvers).solve(puzzles, |p, verdict| report(p, verdict, answers))
                })
            }
            _ => batch::solve_entries(alone(puzzle), output, |puzzles, answers| {
                report(&puzzles[0], register.solve()?, answers)
            }),
        }
    }
}

#[derive(Serialize)]
struct Record<'a, T> {
    #[serde(flatten)]
    finding: T,
    device: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cycles: Option<f64>,
}

impl<'a, T> Record<'a, T> {
    fn new(finding: T, verdict: &Verdict<'a>) -> Self {
        Record { finding, device: verdict.device.name(), cycles: verdict.cycles }
    }
}

#[derive(Serialize)]
struct Solution {
    presses: String,
    length: usize,
    optimal: bool,
}

impl fmt::Display for Record<'_, Solution> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let presses = counted_presses(self.finding.length);
        match self.cycles {
            Some(cycles) => write!(f, "{presses} ({}, {cycles:.0} cycles)", self.device),
            None => write!(f, "{presses} ({})", self.device),
        }
    }
}

#[derive(Serialize)]
struct Solvability {
    solvable: bool,
    solved: bool,
}

/// `text` above the board, which has `marks` in brackets, if a person is looking at it alone.
fn illustrated(text: impl fmt::Display, puzzle: &Puzzle, marks: &Grid, alone: bool) -> String {
    if alone && picture::fits_terminal(marks.size()) {
        format!("{text}\n{}", picture::text(puzzle.lights(), marks, false))
    } else {
        text.to_string()
    }
}

pub fn solve(args: SolveArgs, options: &Options, output: &mut Output) -> Result<()> {
    let alone = args.source.file.is_none() && !options.json;
    let (mut summary, mut unproven) = (None, 0);
    let report = |puzzle: &Puzzle, verdict: Verdict, answers: &mut Answers| {
        let answer = match &verdict.outcome {
            Ok(answer) => answer,
            Err(proof) => return answers.failed(&refusal(proof, puzzle, alone)),
        };
        let solution = Solution {
            presses: answer.presses.to_string(),
            length: answer.presses.count(),
            optimal: answer.optimal,
        };
        let record = Record::new(solution, &verdict);
        answers.solved(&record, &record.finding.presses)?;
        unproven += usize::from(!answer.optimal);
        summary = alone.then(|| illustrated(&record, puzzle, &answer.presses, alone));
        let save = |path| picture::save_solution(path, puzzle, &answer.presses);
        args.svg.as_deref().map_or(Ok(()), save)
    };
    args.source.judge(options, output, report)?;
    summary.into_iter().for_each(notice);
    if unproven > 0 {
        notice(format_args!(
            "note: with over 2^{EXHAUSTIVE_BITS} candidates, the search was cut short for {unproven} \
             of the boards; each answer is valid, but a shorter one may exist"
        ));
    }
    Ok(())
}

pub fn check(args: CheckArgs, options: &Options, output: &mut Output) -> Result<()> {
    let alone = args.source.file.is_none() && !options.json;
    let report = |puzzle: &Puzzle, verdict: Verdict, answers: &mut Answers| {
        if let Err(proof) = &verdict.outcome {
            return answers.failed(&refusal(proof, puzzle, alone));
        }
        let solved = puzzle.lights().is_empty();
        let finding = Solvability { solvable: true, solved };
        let text = if solved { "solved" } else { "solvable, not solved" };
        answers.solved(&Record::new(finding, &verdict), text)
    };
    args.source.judge(options, output, report)
}

fn refusal(proof: &Unsolvable, puzzle: &Puzzle, alone: bool) -> anyhow::Error {
    no_solution(illustrated(proof, puzzle, &proof.pattern, alone))
}
