//! `permafrost line solve`.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use permafrost::input::{Entries, Origin};
use permafrost::{Found, Register};
use serde_json::json;

use super::{Window, parse_line, picture};
use crate::cli::batch::{self, Record, signed};
use crate::cli::column::Column;
use crate::cli::options::Options;
use crate::cli::output::{Output, counted};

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
    column: Column,

    #[command(flatten)]
    window: Window,

    /// Also draw the solution, step by step, in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let (mut solver, mut search) = (options.solver()?, args.window.search());
    if let Some(path) = &args.file {
        let entries = args.column.pick(Entries::lines(path, &options.watch())?);
        return batch::solve_file((&mut solver, &mut search), entries, output, print);
    }
    let (line, found) = if args.numbers.is_empty() {
        let mut register = Register::new(&mut solver, search);
        (register.puzzle()?, register.solve()?)
    } else {
        let line = parse_line(&args.numbers)?;
        (line, solver.solve(&mut search, line)?)
    };
    print(&found, &Origin::argument(&line.to_string()), output)?;
    let moves = &found.solution;
    output.remark(match moves.len() {
        0 => signed("already solved", &found),
        length => signed(counted(length, "move"), &found),
    })?;
    let puzzle = args.window.puzzle(line.numbers().len())?;
    args.svg.map_or(Ok(()), |path| picture::save(&path, puzzle, line, moves))
}

fn print(found: &Found<Vec<u8>>, origin: &Origin, output: &mut Output) -> Result<()> {
    let moves = found.solution.iter().join(" ");
    let finding = json!({"moves": moves, "length": found.solution.len()});
    output.result(&Record::new(finding, found, origin), moves)
}
