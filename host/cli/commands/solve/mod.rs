//! `permafrost solve`, with `scramble` and `census`, which take the same puzzles.

pub mod census;
mod picture;
mod report;
pub mod rules;
pub mod scramble;

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use permafrost::cube::{self, FaceOrder, Metric};
use permafrost::input::{Origin, read_text};
use permafrost::solve::Search;
use permafrost::{Device, Error, Puzzle, Register, Solver};
use permafrost_puzzles::notation::remark;

use crate::cli::failure::{Exit, bad_input, with_flash_command};
use crate::cli::{batch, options::Options, output::Output, signals};
use report::Report;

/// Find a short solution for any puzzle, and a shortest where that can be done
///
/// A puzzle of up to 10^10 states gets a shortest solution unasked. A cube's solution applies to
/// the cube as it is held at the end of the scramble. Ctrl-C prints the best so far.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost solve 3x3x3 \"R U F' L2 D B R' U2 F D' L B2\"
  permafrost solve pyraminx \"U L' R B' U' L r b'\"
  permafrost solve 3x3x3 \"R U2 R' U' R U' R'\" --moves R,U --all --auf
  permafrost solve 3x3x3 --goal cross --file cstimer.txt --json
  permafrost solve dino.tws --state scrambles.scr")]
pub struct Args {
    #[arg(help = Puzzle::NAMES)]
    puzzle: String,

    /// A scramble, or a cube's stickers [default: a Twiddle ID's state, or the chip's register]
    #[arg(value_name = "STATE", group = "given")]
    words: Vec<String>,

    /// Solve every state of a list, a table, or a csTimer or TNoodle export; - is standard input
    #[arg(long, group = "given")]
    file: Option<PathBuf>,

    /// Solve the states of a twsearch scramble file or a KPuzzle pattern, or a cube's stickers
    #[arg(long, value_name = "FILE", group = "given")]
    state: Option<PathBuf>,

    /// Draw a cube's solution step by step
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "all", "slack"])]
    svg: Option<PathBuf>,

    /// The order in which stickers list the faces
    #[arg(long, value_name = "FACES", default_value_t)]
    order: FaceOrder,

    /// The CPU cores that a batch may use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,

    #[command(flatten, next_help_heading = "What to find")]
    rules: rules::Rules,

    /// Reach these stickers, with ? for those that do not matter, or the state that these moves make
    #[arg(long, value_name = "PATTERN", conflicts_with = "goal")]
    to: Option<String>,

    /// List every optimal solution
    #[arg(long)]
    all: bool,

    /// List the solutions that are up to N moves longer too
    #[arg(long, value_name = "N")]
    slack: Option<usize>,

    /// Let a U turn before and after be free
    #[arg(long)]
    auf: bool,

    /// Search until there is an answer of at most N moves
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,

    /// Search until an answer is proved shortest
    #[arg(long)]
    optimal: bool,

    /// The seconds to search for each puzzle [default: no limit]
    #[arg(long, value_name = "S", value_parser = seconds)]
    time_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let mut asked = args.rules.options();
    (asked.to, asked.order, asked.auf) = (args.to.clone(), args.order, args.auf);
    (asked.slack, asked.optimal) = (args.slack.or(args.all.then_some(0)), args.optimal);
    (asked.max_length, asked.time_limit) = (args.max_length, args.time_limit);
    let report = Report {
        json: options.json,
        all: asked.slack.is_some(),
        unit: if asked.metric == Metric::QuarterTurns { "quarter turn" } else { "move" },
        in_batch: args.file.is_some() || args.state.is_some(),
    };
    let search = Search::new(&Puzzle::open(&args.puzzle)?, asked)?;
    args.svg.iter().try_for_each(|_| picture::check(&search))?;
    args.to.iter().for_each(|pattern| remark_on_pattern(pattern, &args, &search, options));
    batch::use_threads(args.threads, report.in_batch)?;

    let (watch, mut solver) = (options.watch(), options.solver()?);
    let listener = signals::cancel(&watch)?;
    let solved = solve(&args, (&mut solver, search), &report, options, output);
    if watch.check().is_err() {
        output.flush()?;
        listener.obey();
    }
    solved.map_err(|error| with_flash_command(error, &args.puzzle, &args.rules.cut.flags()))
}

/// Only turns of these faces are sure to leave the pattern and the cube in one hold.
fn remark_on_pattern(pattern: &str, args: &Args, search: &Search, options: &Options) {
    remark(pattern).into_iter().for_each(|notice| options.watch().notice(notice));
    let puzzle = search.puzzle();
    let faces = if puzzle.name() == "3x3x3" { "URFDLB" } else { "URF" };
    let keeps_hold = |text: &str| text.chars().all(|c| !c.is_alphabetic() || faces.contains(c));
    let is_plain =
        keeps_hold(pattern) && !args.words.is_empty() && keeps_hold(&args.words.concat());
    if !is_plain && !pattern.contains('?') && puzzle.cube_size().is_some() {
        options
            .watch()
            .notice("the pattern is taken as a design, in the colours of the cube's hold");
    }
}

fn solve(
    args: &Args,
    (solver, mut search): (&mut Solver, Search),
    report: &Report,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    if let Some(path) = &args.file {
        let entries = search.entries(path, &options.watch())?;
        return batch::solve_file(
            (solver, &mut search),
            entries,
            output,
            |found, origin, output| report.print(found, None, origin, output),
        );
    }
    if let Some(path) = &args.state {
        let text = read_text(path)?;
        for given in search.states(&text)? {
            given.notice.into_iter().for_each(|notice| options.watch().notice(notice));
            let mut origin = Origin::default();
            origin.line = Some(given.line);
            let found =
                given.state.map_err(Error::from).and_then(|state| solver.solve(&mut search, state));
            match found.map_err(anyhow::Error::from) {
                Ok(found) => {
                    report.print(&found, given.name.as_deref(), &origin, output)?;
                    picture::show(
                        &search,
                        (&text, &found.solution),
                        args.svg.as_deref(),
                        options,
                        output,
                    )?;
                }
                Err(error) if Exit::of(&error) == Exit::Device => return Err(error),
                Err(error) => output.failed(&error, origin.line)?,
            }
            output.flush()?;
        }
        return Ok(());
    }
    let carries_state = args.puzzle.contains(':') && args.puzzle.parse::<Puzzle>().is_ok();
    let text = match &args.words[..] {
        [] if search.puzzle().name() == "2x2x2" && options.device != Device::Cpu => {
            Register::new(solver, cube::Search::default()).puzzle()?.cube.facelets().to_string()
        }
        [] if !carries_state && options.device != Device::Cpu => {
            let found = Register::new(solver, search).solve()?;
            return report.print(&found, None, &Origin::default(), output);
        }
        [] if !carries_state => {
            return Err(bad_input("give the state: a scramble, stickers, --file or --state"));
        }
        words => words.join(" "),
    };
    remark(&text).into_iter().for_each(|notice| options.watch().notice(notice));
    let state = search.state(&text)?;
    let found = solver.solve(&mut search, state)?;
    report.print(&found, None, &Origin::argument(&text), output)?;
    picture::show(&search, (&text, &found.solution), args.svg.as_deref(), options, output)
}
