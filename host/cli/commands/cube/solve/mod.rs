//! `permafrost cube solve`.

mod goal;
mod report;
mod searcher;

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::Result;
use permafrost_puzzles::cube::search::{Cost, Pattern};

use super::files;
use super::reading::{Reading, refused};
use super::register::Register;
use super::rules::RuleArgs;
use crate::cli::batch::{self, Answers, Entry};
use crate::cli::failure::bad_input;
use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, notice};
use goal::{Goal, Step};
use report::Report;
use searcher::Searcher;

/// The most slack, in moves. Each one brings six times as many solutions.
const MAX_SLACK: usize = 10;

/// Find a shortest solution
///
/// The solution turns only U, R and F, and applies to the cube as it is held at the end of the
/// scramble. Solved means one colour on each face.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost cube solve \"R U2 F' R2 U F2 R' U R2 F U'\"
  permafrost cube solve WWGG WBRR RRGY YBYB GYOO OOWB --svg steps.svg
  permafrost cube solve --file cstimer.txt --device cpu --json
  permafrost cube solve \"R U R' U R U2 R'\" --all --slack 1
  permafrost cube solve \"R U2 F' R2 U\" --to \"UUUU ???? ???? DDDD ???? ????\"
  permafrost cube solve \"R U2 F' R2 U F2\" --cost U=1,R=1,F=2.5,F2=4")]
pub struct Args {
    /// A scramble, or 24 stickers [default: the cube in the chip's register]
    cube: Vec<String>,

    /// Solve every cube of a list, a table, or a csTimer or TNoodle export; - is standard input
    #[arg(long, conflicts_with = "cube")]
    file: Option<PathBuf>,

    /// Draw the solution step by step
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "all", "slack", "hint"])]
    svg: Option<PathBuf>,

    /// The CPU cores that a batch may use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,

    #[command(flatten)]
    question: Question,

    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What to find")]
struct Question {
    /// List every optimal solution
    #[arg(long)]
    all: bool,

    /// List the solutions that are up to N moves longer too; with --cost, up to N dearer
    #[arg(long, value_name = "N")]
    slack: Option<Cost>,

    /// Give only the next move and the distance
    #[arg(long, conflicts_with_all = ["all", "slack"])]
    hint: bool,

    #[command(flatten)]
    rules: RuleArgs,

    /// Find the cheapest solution at these prices, such as U=1,R=1,F=2.5,F2=4
    #[arg(long, value_name = "PRICES")]
    cost: Vec<String>,

    /// Reach these stickers, with ? for those that do not matter, or the cube that these moves make
    #[arg(long, value_name = "PATTERN")]
    to: Option<String>,

    /// Stop at the first face or layer, in any colour
    #[arg(long, value_enum, conflicts_with = "to")]
    goal: Option<Step>,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let question = &args.question;
    let costs = (!question.cost.is_empty()).then(|| question.cost.join(","));
    let rules = question.rules.rules(costs.as_deref())?;
    let slack = question.slack.or(question.all.then(Cost::default));
    if slack.is_some_and(|slack| slack > rules.cheapest() * MAX_SLACK) {
        return Err(bad_input(format_args!(
            "--slack may be at most {MAX_SLACK} times the cheapest move"
        )));
    }
    let mut goal = match &question.to {
        Some(text) => Goal::pattern(
            Pattern::parse(text, args.reading.order).map_err(|e| refused(e).context("--to"))?,
        ),
        None => question.goal.map_or(Goal::Solved, Goal::step),
    };
    let mut report = Report {
        metric: question.rules.metric(),
        priced: costs.is_some(),
        hint: question.hint,
        svg: args.svg,
        in_batch: args.file.is_some(),
        ..Report::default()
    };
    let mut searcher = Searcher::new(options, rules, slack, goal.is_one_state());
    use_threads(args.threads, args.file.is_some())?;

    let mut parser = args.reading.parser();
    if let Some(path) = &args.file {
        let solve = |jobs: &[_], answers: &mut Answers| searcher.solve(jobs, &mut report, answers);
        files::solve(path, parser, |held| goal.job(held), output, solve)?;
    } else {
        let held = if args.cube.is_empty() {
            let mut register = Register::open(options)?;
            let cube = register.cube()?;
            searcher.use_register(register);
            explain_fresh_register(&options.device);
            cube.into()
        } else {
            parser.parse(&args.cube.join(" ")).map_err(refused)?
        };
        let entry = Entry { line: None, puzzle: goal.job(held) };
        batch::solve_entries(vec![entry], output, |jobs, answers| {
            searcher.solve(jobs, &mut report, answers)
        })?;
    }
    if let Some(summary) = report.summary().filter(|_| !options.json) {
        notice(summary);
    }
    Ok(())
}

/// One cube is not worth starting threads for, and more threads than cores gain nothing.
fn use_threads(wanted: Option<NonZeroU16>, in_batch: bool) -> Result<()> {
    let cores = match in_batch {
        true => std::thread::available_parallelism().map_or(1, usize::from),
        false => 1,
    };
    let threads = wanted.map_or(cores, |wanted| cores.min(wanted.get().into()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    Ok(pool.use_current_thread().build_global()?)
}

fn explain_fresh_register(device: &Device) {
    if !matches!(device, Device::Usb | Device::Port(_)) {
        notice(format_args!(
            "note: no cube was given, and the register of `{device}` starts solved every time"
        ));
    }
}
