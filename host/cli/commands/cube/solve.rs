//! `permafrost cube solve`.

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::{Context, Result};
use permafrost::cube::Search;
use permafrost::input::{Entries, Origin};
use permafrost::{Device, Register};
use permafrost_puzzles::notation;

use super::reading::Reading;
use super::report::Report;
use super::rules::RuleArgs;
use super::svg;
use crate::cli::batch;
use crate::cli::options::Options;
use crate::cli::output::{Output, notice};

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
    slack: Option<f64>,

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

/// A first step of a solve.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Step {
    /// One face in one colour
    Face,
    /// One face in one colour, with its sides matching
    Layer,
}

impl Args {
    fn search(&self, options: &Options) -> Result<Search> {
        let Question { all, slack, rules, cost, to, goal, .. } = &self.question;
        to.as_deref()
            .and_then(notation::remark)
            .into_iter()
            .for_each(|remark| options.watch().notice(remark));
        let search = rules.search((!cost.is_empty()).then(|| cost.join(",")).as_deref())?;
        let search = match slack.or(all.then_some(0.0)) {
            Some(slack) => search.all(slack)?,
            None => search,
        };
        Ok(match (to, goal) {
            (Some(pattern), _) => search.to_pattern(pattern, self.reading.order).context("--to")?,
            (_, Some(Step::Face)) => search.to_face(),
            (_, Some(Step::Layer)) => search.to_layer(),
            (None, None) => search,
        })
    }
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let (mut solver, mut search) = (options.solver()?, args.search(options)?);
    let mut report = Report {
        metric: args.question.rules.metric(),
        priced: !args.question.cost.is_empty(),
        hint: args.question.hint,
        all: args.question.all || args.question.slack.is_some(),
        in_batch: args.file.is_some(),
        ..Report::default()
    };
    batch::use_threads(args.threads, args.file.is_some())?;

    if let Some(path) = &args.file {
        let entries = Entries::cubes(path, args.reading.parser(), &options.watch())?;
        batch::solve_file((&mut solver, &mut search), entries, output, |found, origin, output| {
            report.print(found, origin, output)
        })?;
    } else {
        let mut text = args.cube.join(" ");
        let (held, found) = if args.cube.is_empty() {
            explain_fresh_register(&options.device);
            let mut register = Register::new(&mut solver, search);
            let (found, held) = (register.solve()?, register.puzzle()?);
            text = held.cube.facelets().to_string();
            (held, found)
        } else {
            let held = args.reading.read(&text, options)?;
            (held, solver.solve(&mut search, held)?)
        };
        report.print(&found, &Origin::argument(&text), output)?;
        if let Some(path) = &args.svg {
            svg::write_solution(path, &held, found.solution.best.turns())?;
        }
    }
    report.summary().map_or(Ok(()), |summary| output.remark(summary))
}

fn explain_fresh_register(device: &Device) {
    if !matches!(device, Device::Usb | Device::Port(_)) {
        notice(format_args!(
            "note: no cube was given, and the register of `{device}` starts solved every time"
        ));
    }
}
