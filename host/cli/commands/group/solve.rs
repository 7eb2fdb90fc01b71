//! `permafrost group solve`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use permafrost_puzzles::group::{self, Group, Solution};
use permafrost_puzzles::model::{FaceOrder, NamedState, Puzzle, State};
use serde_json::json;

use super::{PUZZLE_HELP, failure, load, on_cpu, step_lines, step_record, study, text};
use crate::cli::failure::bad_input;
use crate::cli::input::{Chunk, Input, Line};
use crate::cli::old_batch::{self as batch, Answers, Entry};
use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, notice};

/// Solve a puzzle, and explain each step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost group solve 3x3x3 --scramble \"R U F' L2 D B R' U2 F D'\"
  permafrost group solve 2x2x2 --facelets WWGGWBRRRRGYYBYBGYOOOOWB
  permafrost group solve 3x3n2:7,6,2,1,4,3,8,5,9 --method commutator
  permafrost group solve megaminx.tws --state scrambles.scr
  permafrost group scramble 15x15x15 | permafrost group solve 15x15x15 --file -")]
pub struct Args {
    #[arg(help = PUZZLE_HELP, required_unless_present = "file")]
    puzzle: Option<String>,

    /// The moves that scrambled it
    #[arg(long, value_name = "ALG", group = "given")]
    scramble: Option<String>,

    /// A cube's stickers: faces in URFDLB order, each row by row, in any six letters
    #[arg(long, value_name = "STICKERS", group = "given")]
    facelets: Option<String>,

    /// A twsearch scramble file, a KPuzzle pattern, or a cube's stickers
    #[arg(long, value_name = "FILE", group = "given")]
    state: Option<PathBuf>,

    /// A scramble, a cube's stickers or a Twiddle ID on each line; `-` is standard input
    #[arg(long, value_name = "FILE", group = "given")]
    file: Option<PathBuf>,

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
    let puzzle = args.puzzle.as_deref().map(load).transpose()?;
    if options.device != Device::Cpu {
        notice("note: no engine solves these puzzles, so this runs on the CPU");
    }
    if let Some(path) = &args.file {
        return solve_file(path, puzzle, method, options, output);
    }
    let puzzle = puzzle.expect("clap requires a puzzle or a file");
    let entries = given_states(&args, &puzzle)?;
    batch::solve_entries(entries, output, |states, answers| {
        let mut group = study(puzzle, options)?;
        states.iter().try_for_each(|(name, state)| {
            report(solve(&mut group, state, method, options), name, answers)
        })
    })
}

/// A state, and its name if its file gave one.
type GivenState = (Option<String>, State);

/// The states on the command line or in a state file, with their names.
fn given_states(args: &Args, puzzle: &Puzzle) -> Result<Vec<Entry<GivenState>>> {
    if let Some(path) = &args.state {
        let states = puzzle.read_states(&Input::open(path)?.read_to_end()?).map_err(failure)?;
        let entry = |NamedState { name, line, state, .. }| Entry {
            line: Some(line),
            puzzle: state.map(|state| (name, state)).map_err(failure),
        };
        return Ok(states.into_iter().map(entry).collect());
    }
    let state = match (&args.scramble, &args.facelets) {
        (Some(moves), _) => puzzle.after(puzzle.start(), moves).map_err(failure)?,
        (_, Some(stickers)) => {
            puzzle.with_stickers(stickers, FaceOrder::default()).map_err(failure)?
        }
        _ if args.puzzle.as_deref().is_some_and(is_game_id) => puzzle.start().clone(),
        _ => {
            return Err(bad_input(
                "give the state to solve: --scramble, --facelets, --state or --file",
            ));
        }
    };
    Ok(vec![Entry { line: None, puzzle: Ok((None, state)) }])
}

fn is_game_id(name: &str) -> bool {
    name.contains(':') && Puzzle::named(name).is_some()
}

/// Each line that is neither blank, a comment nor the heading of a table of IDs.
struct Lines;

impl batch::Reader for Lines {
    type Puzzle = String;

    fn read(&mut self, chunk: &Chunk) -> Vec<Entry<String>> {
        let is_filler = |text: &str| {
            text.is_empty() || ["#", "//", "id\t"].iter().any(|start| text.starts_with(start))
        };
        let lines =
            chunk.lines().filter(|line| !line.text().is_ok_and(|text| is_filler(text.trim())));
        let entry =
            |line: Line| Entry { line: Some(line.number), puzzle: line.text().map(str::to_owned) };
        lines.map(entry).collect()
    }
}

fn solve_file(
    path: &Path,
    puzzle: Option<Puzzle>,
    method: group::Method,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    let input = Input::open(path)?;
    let mut given = puzzle.map(|puzzle| study(puzzle, options)).transpose()?;
    // IDs of one size tend to come together, and they share their commutators.
    let mut latest: Option<Group> = None;
    let mut solve_line = |line: &str| {
        let id = line.split_whitespace().next().filter(|word| word.contains([':', '#']));
        let (group, state) = match (id.and_then(Puzzle::named), &mut given) {
            (Some(puzzle), _) => {
                let puzzle = puzzle.map_err(failure)?;
                let state = puzzle.start().clone();
                latest.take_if(|group| group.puzzle().name() != puzzle.name());
                let group = latest.take().map_or_else(|| study(puzzle, options), Ok)?;
                (latest.insert(group), state)
            }
            (None, Some(group)) => {
                let state = group.puzzle().read_line(line).map_err(failure)?;
                (group, state)
            }
            (None, None) => {
                return Err(bad_input("not a Twiddle ID; for scrambles, name the PUZZLE too"));
            }
        };
        solve(group, &state, method, options)
    };
    batch::solve_file(input, Lines, output, |lines, answers| {
        lines.iter().try_for_each(|line| report(solve_line(line), &None, answers))
    })
}

fn solve(
    group: &mut Group,
    state: &State,
    method: group::Method,
    options: &Options,
) -> Result<Solution> {
    group.solve(state, method, &options.watch()).map_err(|error| match error {
        group::Error::Puzzle(error) => failure(error),
        other => other.into(),
    })
}

fn report(solution: Result<Solution>, name: &Option<String>, answers: &mut Answers) -> Result<()> {
    let Solution { moves, length, optimal, steps, .. } = match solution {
        Ok(solution) => solution,
        Err(error) => return answers.failed(&error),
    };
    let records = steps.iter().map(step_record).collect_vec();
    let mut record = json!({"moves": moves, "length": length, "optimal": optimal});
    record["steps"] = records.into();
    let mut lines = Vec::new();
    if let Some(name) = name {
        record["name"] = name.as_str().into();
        lines.push(format!("{name}:"));
    }
    let count = if length == 1 { "1 move".into() } else { format!("{length} moves") };
    if length == 0 {
        lines.push("already solved: 0 moves".into());
    } else if optimal {
        lines.extend([format!("{count}, and no solution is shorter:"), moves]);
    } else {
        lines.extend(
            step_lines(steps.iter()).chain([format!("\n{count} after cancelling:"), moves]),
        );
    }
    answers.solved(&on_cpu(record), text(lines))
}
