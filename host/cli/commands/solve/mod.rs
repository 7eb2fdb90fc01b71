//! `permafrost solve`, with `scramble` and `census`, which take the same puzzles. The `cube`
//! commands of the same names are these, with the 2x2x2 filled in.

pub mod census;
pub mod given;
mod picture;
mod report;
pub mod rules;
pub mod scramble;
mod search_args;
mod subject;

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::Result;
use permafrost::input::{Origin, read_text};
use permafrost::solve::{Answer, Search, Start};
use permafrost::{Device, Found, Puzzle, Register, Solver};

use crate::cli::failure::{Exit, bad_input, with_flash_command};
use crate::cli::options::{Options, on_the_cpu};
use crate::cli::output::{Output, notice};
use crate::cli::{batch, signals};
use given::Given;
use report::Report;
use search_args::SearchArgs;
pub use search_args::seconds;
pub use subject::Subject;

/// Find a short solution for any puzzle, and a shortest where that can be done
///
/// A puzzle of up to 10^10 states gets a shortest solution unasked. A cube's solution applies to
/// the cube as it is held at the end of the scramble. With no state, a Twiddle ID's own is solved,
/// or else the register of the device. Ctrl-C prints the best so far.
#[derive(clap::Args)]
#[command(arg = on_the_cpu(), after_help = "\
Examples:
  permafrost solve 3x3x3 \"R U F' L2 D B R' U2 F D' L B2\"
  permafrost solve pyraminx \"U L' R B' U' L r b'\"
  permafrost solve 3x3x3 \"R U2 R' U' R U' R'\" --moves R,U --all --auf
  permafrost solve 3x3x3 --goal cross --file cstimer.txt --json
  permafrost solve dino.tws --state scrambles.scr")]
pub struct Args {
    #[arg(help = Puzzle::NAMES)]
    puzzle: String,

    #[command(flatten)]
    request: Request,
}

#[derive(clap::Args)]
pub struct Request {
    #[command(flatten)]
    given: Given,

    /// Draw a cube's solution step by step
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["file", "all", "slack", "solutions", "hint"])]
    svg: Option<PathBuf>,

    /// The CPU cores that a batch may use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,

    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    answer(Subject::Named(&args.puzzle), &args.request, options, output)
}

pub fn answer(
    subject: Subject,
    request: &Request,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    let Request { given, svg, threads, search: asked } = request;
    let search = subject.search(|puzzle| asked.options(puzzle))?;
    svg.iter().try_for_each(|_| picture::check(&search))?;
    batch::use_threads(*threads, given.is_batch())?;

    let report = Report::new(subject, request, search.options(), options);
    let (watch, solver) = (options.watch(), options.solver()?);
    let listener = signals::cancel(&watch)?;
    let mut run = Run { subject, request, options, solver, search, report };
    let solved = match (&given.file, &given.state, given.text(subject.name())) {
        (Some(path), ..) => run.file(path, output),
        (_, Some(path), _) => run.state_file(path, output),
        (.., Some(text)) => run.argument(&text, output),
        _ => run.register(output),
    };
    if watch.check().is_err() {
        output.flush()?;
        drop(run);
        listener.obey();
        return solved;
    }
    solved.map_err(|error| with_flash_command(error, subject.name(), &asked.rules.cut.flags()))?;
    run.report.close(output)
}

/// One run of the command.
struct Run<'a> {
    subject: Subject<'a>,
    request: &'a Request,
    options: &'a Options,
    solver: Solver,
    search: Search,
    report: Report,
}

impl Run<'_> {
    fn file(&mut self, path: &Path, output: &mut Output) -> Result<()> {
        let entries = self.search.entries(path, &self.options.watch())?;
        let scanner = self.request.given.calibration.scanner(self.search.options().order)?;
        batch::solve_file(
            (&mut self.solver, &mut self.search),
            self.request.given.column.pick(entries.scanner(scanner)),
            output,
            |found, origin, output| self.report.print(found, None, origin, output),
        )
    }

    fn state_file(&mut self, path: &Path, output: &mut Output) -> Result<()> {
        let text = read_text(path)?;
        for (name, entry) in self.search.states(&text, &self.options.watch())? {
            let solved = entry.puzzle.map_err(Into::into).and_then(|start| {
                let found = self.solver.solve(&mut self.search, start.clone())?;
                self.report.print(&found, name.as_deref(), &entry.origin, output)?;
                self.illustrate(&text, &start, &found, output)
            });
            match solved {
                Err(error) if Exit::of(&error) != Exit::Device => {
                    output.failed(&error, entry.origin.line)?;
                }
                solved => solved?,
            }
            output.flush()?;
        }
        Ok(())
    }

    fn argument(&mut self, text: &str, output: &mut Output) -> Result<()> {
        let start = self.search.state(text)?;
        let found = self.solver.solve(&mut self.search, start.clone())?;
        self.report.print(&found, None, &Origin::argument(text), output)?;
        self.illustrate(text, &start, &found, output)
    }

    fn register(&mut self, output: &mut Output) -> Result<()> {
        match &self.options.device {
            Device::Usb | Device::Port(_) => {}
            Device::Cpu if !self.subject.is_cube() => {
                return Err(bad_input("give the state: a scramble, stickers, --file or --state"));
            }
            device => notice(format_args!(
                "note: no state was given, and the register of `{device}` starts solved every time"
            )),
        }
        let mut register = Register::new(&mut self.solver, self.search.clone());
        let (found, state) = (register.solve()?, register.read()?.state);
        // A register for part of a cube does not know the other stickers.
        let is_whole = self.search.own_engine().is_some();
        let text = self.search.puzzle().stickers(&state).filter(|_| is_whole).unwrap_or_default();
        self.report.print(&found, None, &Origin::argument(&text), output)?;
        match text.is_empty() {
            true if self.request.svg.is_some() => Err(bad_input(
                "this register holds only some of the pieces, so --svg cannot draw it",
            )),
            true => Ok(()),
            false => self.illustrate(&text, &state.into(), &found, output),
        }
    }

    fn illustrate(
        &self,
        text: &str,
        start: &Start,
        found: &Found<Answer>,
        output: &mut Output,
    ) -> Result<()> {
        let (search, best) = (&self.search, &found.solution.best);
        self.request
            .svg
            .iter()
            .try_for_each(|path| picture::draw_steps(search, start, &found.solution, path))?;
        match self.subject.is_cube() || self.request.search.hint || found.solution.plan.is_some() {
            true => Ok(()),
            false => picture::print_link(search, text, best, self.options, output),
        }
    }
}
