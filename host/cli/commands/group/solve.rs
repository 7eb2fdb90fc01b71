//! `permafrost group solve`.

use std::path::PathBuf;

use anyhow::Result;
use permafrost::cube::FaceOrder;
use permafrost::group::{self, Group, Solution};
use permafrost::input::{Entries, Origin, read_text};
use permafrost::{Error, Puzzle, State};
use permafrost_puzzles::notation::remark;
use serde_json::json;

use super::report::{self, Report};
use crate::cli::failure::{Exit, bad_input};
use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, counted, joined, notice};

/// Solve a puzzle, and explain each step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost group solve 3x3x3 --scramble \"R U F' L2 D B R' U2 F D'\"
  permafrost group solve 2x2x2 --facelets WWGGWBRRRRGYYBYBGYOOOOWB
  permafrost group solve 3x3n2:7,6,2,1,4,3,8,5,9 --method commutator
  permafrost group solve megaminx.tws --state scrambles.scr
  permafrost group scramble 15x15x15 | permafrost group solve 15x15x15 --file -")]
pub struct Args {
    #[arg(help = Puzzle::NAMES, required_unless_present = "file")]
    puzzle: Option<String>,

    /// The moves that scrambled it
    #[arg(long, value_name = "ALG", group = "given")]
    scramble: Option<String>,

    /// A cube's net, or its stickers face by face and row by row, in any six letters
    #[arg(long, value_name = "STICKERS", group = "given")]
    facelets: Option<String>,

    /// A twsearch scramble file, a KPuzzle pattern, or a cube's stickers
    #[arg(long, value_name = "FILE", group = "given")]
    state: Option<PathBuf>,

    /// A scramble, a cube's stickers or a Twiddle ID on each line; `-` is standard input
    #[arg(long, value_name = "FILE", group = "given")]
    file: Option<PathBuf>,

    /// The order in which stickers list the faces
    #[arg(long, value_name = "FACES", default_value_t)]
    order: FaceOrder,

    /// How to solve
    #[arg(long, value_enum, default_value_t = Method::Auto)]
    method: Method,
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
    if options.device != Device::Cpu {
        notice("note: no engine solves these puzzles, so this runs on the CPU");
    }
    // IDs of one size tend to come together, and they share their commutators.
    let mut latest: Option<Group> = None;
    let mut solve = |puzzle: &Puzzle, state: &State| {
        let group = latest.take().filter(|group| group.name() == puzzle.name());
        latest.insert(group.map_or_else(|| Group::new(puzzle, &watch), Ok)?).solve(state, method)
    };
    let mut print = |found: Result<Solution, Error>, name, origin: Origin| {
        match found.map_err(Into::into) {
            Ok(solution) => report::print(explain(solution, name, &origin), output)?,
            Err(error) if Exit::of(&error) == Exit::Device => return Err(error),
            Err(error) => output.failed(&error, origin.line)?,
        }
        output.flush()
    };
    if let Some(path) = &args.file {
        for batch in Entries::puzzles(path, puzzle, args.order, &watch)? {
            for entry in batch? {
                let found = entry.puzzle.and_then(|(puzzle, state)| solve(&puzzle, &state));
                print(found, None, entry.origin)?;
            }
        }
        return Ok(());
    }
    let puzzle = puzzle.expect("clap requires a puzzle or a file");
    if let Some(path) = &args.state {
        for given in puzzle.states(&read_text(path)?, args.order).map_err(Error::from)? {
            given.notice.into_iter().for_each(|notice| watch.notice(notice));
            let found = given.state.map_err(Error::from).and_then(|state| solve(&puzzle, &state));
            let mut origin = Origin::default();
            origin.line = Some(given.line);
            print(found, given.name, origin)?;
        }
        return Ok(());
    }
    args.scramble.as_deref().and_then(remark).into_iter().for_each(|notice| watch.notice(notice));
    let is_game_id = |name: &String| name.contains(':') && name.parse::<Puzzle>().is_ok();
    let input = [&args.scramble, &args.facelets, &args.puzzle].into_iter().flatten().next();
    let state = match (&args.scramble, &args.facelets) {
        (Some(moves), _) => puzzle.after(puzzle.start(), moves),
        (_, Some(stickers)) => puzzle.with_stickers(stickers, args.order),
        _ if args.puzzle.as_ref().is_some_and(is_game_id) => Ok(puzzle.start().clone()),
        _ => return Err(bad_input("give the state: --scramble, --facelets, --state or --file")),
    };
    print(
        solve(&puzzle, &state.map_err(Error::from)?),
        None,
        Origin::argument(input.map_or("", |text| text)),
    )
}

fn explain(solution: Solution, name: Option<String>, origin: &Origin) -> Report {
    let (mut record, mut lines) = (joined(json!(solution), origin), Vec::new());
    if let Some(name) = name {
        lines.push(format!("{name}:"));
        record["name"] = name.into();
    }
    let Solution { moves, length, optimal, steps, .. } = solution;
    let count = counted(length, "move");
    if length == 0 {
        lines.push("already solved: 0 moves".into());
    } else if optimal {
        lines.extend([format!("{count}, and no solution is shorter:"), moves]);
    } else {
        lines.extend(report::steps(steps.iter()));
        lines.extend([format!("\n{count} after cancelling:"), moves]);
    }
    (record, lines)
}
