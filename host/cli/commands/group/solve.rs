//! `permafrost group solve`.

use anyhow::Result;
use permafrost::group::{self, Group, Step};
use permafrost::input::{Entries, Origin, read_text};
use permafrost::solve::Answer;
use permafrost::{Error, Puzzle, State};
use serde_json::json;

use super::report::{self, Report};
use crate::cli::commands::{cube::reading::Reading, solve::given::Given};
use crate::cli::failure::{Exit, bad_input};
use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, counted, joined, notice};

/// Solve a puzzle, and explain each step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost group solve 3x3x3 \"R U F' L2 D B R' U2 F D'\"
  permafrost group solve 2x2x2 WWGGWBRRRRGYYBYBGYOOOOWB
  permafrost group solve 3x3n2:7,6,2,1,4,3,8,5,9 --method commutator
  permafrost group solve megaminx.tws --state scrambles.scr
  permafrost group scramble 15x15x15 | permafrost group solve 15x15x15 --file -")]
pub struct Args {
    #[arg(help = Puzzle::NAMES, required_unless_present = "file")]
    puzzle: Option<String>,

    #[command(flatten)]
    given: Given,

    /// How to solve
    #[arg(long, value_enum, default_value_t = Method::Auto)]
    method: Method,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Optimally if the puzzle is small or nearly solved, otherwise as `commutator`
    Auto,
    /// Parity, then pieces placed directly while that is shorter, then commutators
    Commutator,
    /// Parity, then commutators alone
    Pure,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let method = match args.method {
        Method::Auto => group::Method::Auto,
        Method::Commutator => group::Method::Commutator,
        Method::Pure => group::Method::Pure,
    };
    let (puzzle, watch) = (args.puzzle.as_deref().map(Puzzle::open).transpose()?, options.watch());
    let (form, order) = (args.reading.form(), args.reading.order);
    if options.device != Device::Cpu {
        notice("note: no engine solves these puzzles, so this runs on the CPU");
    }
    // IDs of one size tend to come together, and they share their commutators.
    let mut latest: Option<Group> = None;
    let mut solve = |puzzle: &Puzzle, state: &State| {
        let group = latest.take().filter(|group| group.name() == puzzle.name());
        latest.insert(group.map_or_else(|| Group::new(puzzle, &watch), Ok)?).solve(state, method)
    };
    let mut print = |found: Result<(Answer, Vec<Step>), Error>, name, origin: Origin| {
        match found.map_err(Into::into) {
            Ok((answer, steps)) => report::print(explain(&answer, &steps, name, &origin), output)?,
            Err(error) if Exit::of(&error) == Exit::Device => return Err(error),
            Err(error) => output.failed(&error, origin.line)?,
        }
        output.flush()
    };
    if let Some(path) = &args.given.file {
        let scanner = args.given.calibration.scanner(order)?;
        let entries = Entries::puzzles(path, puzzle, form, order, &watch)?;
        for batch in args.given.column.pick(entries.scanner(scanner)) {
            for entry in batch? {
                let found = entry.puzzle.and_then(|(puzzle, state)| solve(&puzzle, &state));
                print(found, None, entry.origin)?;
            }
        }
        return Ok(());
    }
    let puzzle = puzzle.expect("clap requires a puzzle or a file");
    if let Some(path) = &args.given.state {
        for (name, given) in puzzle.states(&read_text(path)?, order, &watch)? {
            print(given.puzzle.and_then(|state| solve(&puzzle, &state)), name, given.origin)?;
        }
        return Ok(());
    }
    let name = args.puzzle.unwrap_or_default();
    let unstated = || bad_input("give the state: a scramble, stickers, --file or --state");
    let (state, text) = match args.given.text(&name).ok_or_else(unstated)? {
        text if text.is_empty() => (Ok(puzzle.start().clone()), name),
        text => (puzzle.read(&text, form, order), text),
    };
    print(solve(&puzzle, &state?), None, Origin::argument(&text))
}

fn explain(answer: &Answer, steps: &[Step], name: Option<String>, origin: &Origin) -> Report {
    let (moves, length, optimal) =
        (answer.best.moves().to_owned(), answer.best.length(), answer.optimal);
    let record = json!({"moves": moves, "length": length, "optimal": optimal, "steps": steps});
    let (mut record, mut lines) = (joined(record, origin), Vec::new());
    if let Some(name) = name {
        lines.push(format!("{name}:"));
        record["name"] = name.into();
    }
    let count = counted(length, "move");
    if length == 0 {
        lines.push("already solved: 0 moves".into());
    } else if optimal {
        lines.extend([format!("{count}, and no solution is shorter:"), moves]);
    } else {
        lines.extend(report::steps(steps));
        lines.extend([format!("\n{count} after cancelling:"), moves]);
    }
    (record, lines)
}
