//! `permafrost group`: any permutation puzzle, on the CPU.

mod analyze;
mod commutators;
mod cycles;
mod info;
mod scramble;
mod solve;

use std::fmt::Display;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use permafrost_puzzles::group::{Group, Step};
use permafrost_puzzles::model::{Error, Puzzle};
use serde_json::{Value, json};

use crate::cli::failure::bad_input;
use crate::cli::input::Input;
use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, printable};

/// Solve and explore any permutation puzzle by group theory, on the CPU
///
/// A PUZZLE is a cube from 2x2x2 to 100x100x100, a Twiddle game ID, or a .tws or KPuzzle file.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost group solve 4x4x4 --scramble \"Rw U2 F' 2L D Bw2 R' Uw\"
  permafrost group solve 3x3n2:7,6,2,1,4,3,8,5,9
  permafrost group info 3x3x3")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Scramble(scramble::Args),
    Info(info::Args),
    Analyze(analyze::Args),
    Commutators(commutators::Args),
    Cycles(cycles::Args),
}

const PUZZLE_HELP: &str = "NxNxN, a Twiddle ID, or a .tws or KPuzzle file";

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if options.vcd.is_some() {
        return Err(bad_input("`group` runs on the CPU, so there is no waveform for --vcd"));
    }
    match args.command {
        Command::Solve(args) => solve::run(args, options, output),
        Command::Scramble(args) => scramble::run(args, output),
        Command::Info(args) => info::run(args, options, output),
        Command::Analyze(args) => analyze::run(args, output),
        Command::Commutators(args) => commutators::run(args, options, output),
        Command::Cycles(args) => cycles::run(args, output),
    }
}

/// The puzzle that a PUZZLE argument names.
fn load(name: &str) -> Result<Puzzle> {
    let path = Path::new(name);
    let is_file = name == "-" || path.exists();
    match Puzzle::named(name) {
        Some(puzzle) if puzzle.is_ok() || !is_file => puzzle.map_err(failure),
        _ if is_file => {
            let text = Input::open(path)?.read_to_end()?;
            Puzzle::defined_by(&text).map_err(|error| bad_input(format_args!("{name}: {error}")))
        }
        _ => Err(bad_input(format_args!("no puzzle or file is called {name}; give {PUZZLE_HELP}"))),
    }
}

fn study(puzzle: Puzzle, options: &Options) -> Result<Group> {
    Ok(Group::new(puzzle, &options.watch())?)
}

fn failure(error: Error) -> anyhow::Error {
    permafrost::Error::from(error).into()
}

/// `record`, saying who computed it.
fn on_cpu(mut record: Value) -> Value {
    record["device"] = Device::Cpu.name().into();
    record
}

/// Lines that may hold names from a user's file.
fn text(lines: impl IntoIterator<Item = impl Display>) -> String {
    printable(&lines.into_iter().join("\n"))
}

fn step_record(step: &Step) -> Value {
    json!(step)
}

/// A line for each step, in columns.
fn step_lines<'a>(steps: impl Iterator<Item = &'a Step> + Clone) -> impl Iterator<Item = String> {
    const WIDEST: usize = 44;
    let widths = steps.clone().map(|step| step.alg.chars().count());
    let width = widths.max().unwrap_or(0).min(WIDEST);
    steps.map(move |step| format!("{:width$}  // {}", step.alg, step.effect))
}
