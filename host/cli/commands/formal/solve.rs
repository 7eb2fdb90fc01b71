//! `permafrost formal solve`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use permafrost_puzzles::cube::{Cube, CubeParser, Turn, solves, spell_out};
use permafrost_puzzles::line::{LENGTH, Line, MAX_LENGTH, Moves, Puzzle};
use permafrost_sim::formal::{Solver, Trace};
use permafrost_sim::tools::CADICAL;
use serde_json::json;

use crate::cli::batch::{self, Answers, Entry, Reader};
use crate::cli::commands::cube::reading::{Reading, refused};
use crate::cli::failure::{bad_input, no_solution};
use crate::cli::input::{Chunk, Input};
use crate::cli::options::Options;
use crate::cli::output::{Output, notice};
use crate::cli::progress::Progress;
use permafrost::Watch;

/// A search that has gone on for this long says how far it has come.
const PATIENCE: Duration = Duration::from_secs(2);
/// Shorter lengths are refuted too quickly to mention.
const DEEP: usize = 8;

/// Find a shortest solution by asking a SAT solver to raise done_o
///
/// The register machine starts in the given state, and may not be reset or loaded. Each length is
/// refuted before the next is tried.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost formal solve LBUFULFDBRLDURDBFRLFUDRB --vcd solve.vcd
  permafrost formal solve \"R U2 F' R2 U\" --timeout 60
  permafrost formal solve 1 3 2 6 5 4")]
pub struct Args {
    /// A cube, as a scramble or 24 stickers; or the six numbers of a 1D Rubik
    #[arg(required_unless_present = "file")]
    state: Vec<String>,

    /// Solve the state on each line of a file; - is standard input
    #[arg(long, conflicts_with = "state")]
    file: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: Args, watch: &Watch, options: &Options, output: &mut Output) -> Result<()> {
    let mut reader = StateReader {
        cubes: args.reading.parser(),
        only_cubes: args.reading.scramble || args.reading.facelets,
    };
    let mut remark = None;
    let solve = |states: &[State], answers: &mut Answers| {
        let mut solvers = Solvers::default();
        for state in states {
            let (moves, length, trace) = solvers.solve(state, watch)?;
            let record = json!({"moves": moves, "length": length, "device": CADICAL.name});
            answers.solved(&record, &moves)?;
            if let Some(path) = &options.vcd {
                trace.save(path)?;
            }
            remark = Some(describe(length));
        }
        Ok(())
    };
    match &args.file {
        Some(_) if options.vcd.is_some() => {
            Err(bad_input("a waveform holds one solution; give a state in place of --file"))
        }
        Some(path) => batch::solve_file(Input::open(path)?, reader, output, solve),
        None => {
            let puzzle = Ok(reader.parse(&args.state.join(" "))?);
            batch::solve_entries(vec![Entry { line: None, puzzle }], output, solve)?;
            if let Some(remark) = remark.filter(|_| !options.json) {
                notice(format_args!("{remark} ({})", CADICAL.name));
            }
            Ok(())
        }
    }
}

fn describe(length: usize) -> String {
    match length {
        0 => "already solved".into(),
        1 => "1 move".into(),
        _ => format!("{length} moves, and proof that {} will not do", length - 1),
    }
}

/// A state that has a solution.
enum State {
    Cube(Cube),
    Line(Line),
}

struct StateReader {
    cubes: CubeParser,
    only_cubes: bool,
}

impl StateReader {
    fn parse(&mut self, text: &str) -> Result<State> {
        if self.only_cubes || !looks_like_a_line(text) {
            return Ok(State::Cube(self.cubes.parse(text).map_err(refused)?.cube));
        }
        let line: Line = text.parse().map_err(bad_input)?;
        let length = line.numbers().len();
        if length != LENGTH {
            return Err(bad_input(format_args!(
                "the machine holds {LENGTH} numbers, not {length}; \
                 `permafrost line solve` takes other lengths"
            )));
        }
        let obstacle = Puzzle::CLASSIC.obstacle(line);
        obstacle.map_or(Ok(State::Line(line)), |why| Err(no_solution(why)))
    }
}

fn without_comment(text: &str) -> &str {
    text.split(['#', '/']).next().unwrap_or_default()
}

/// A scramble has letters, and stickers have far more digits than any line.
fn looks_like_a_line(text: &str) -> bool {
    let text = without_comment(text);
    let digits = text.matches(|c: char| c.is_ascii_digit()).count();
    (1..2 * MAX_LENGTH).contains(&digits) && !text.contains(char::is_alphabetic)
}

impl Reader for StateReader {
    type Puzzle = State;

    fn read(&mut self, chunk: &Chunk) -> Vec<Entry<State>> {
        let is_blank = |text: &str| {
            let text = text.trim();
            text.is_empty() || text.starts_with('#') || text.starts_with("//")
        };
        let lines = chunk.lines().filter(|l| !l.text().is_ok_and(is_blank));
        let entries = lines.map(|line| Entry {
            line: Some(line.number),
            puzzle: line.text().and_then(|text| self.parse(text)),
        });
        entries.collect()
    }
}

/// Each machine is elaborated when it is first needed.
#[derive(Default)]
struct Solvers {
    cube: Option<Solver<Cube, Turn>>,
    line: Option<Solver<Line, u8>>,
}

impl Solvers {
    /// The moves, replayed on the software model; their number; and the machine's run.
    fn solve(&mut self, state: &State, watch: &Watch) -> Result<(String, usize, Trace)> {
        let (progress, started) = (Progress::spinner("reading the Verilog"), Instant::now());
        let trying = |length: usize| {
            progress.set_message(format!("trying length {length}"));
            if length >= DEEP && started.elapsed() > PATIENCE {
                notice(format_args!("no solution in {} moves", length - 1));
            }
        };
        let (moves, length, is_right, trace) = match state {
            State::Cube(cube) => {
                let solver = (self.cube.take()).map_or_else(|| Solver::cube(watch), Ok)?;
                let (turns, trace) = self.cube.insert(solver).solve(cube, trying)?;
                (spell_out(&turns), turns.len(), solves(&turns, cube), trace)
            }
            State::Line(line) => {
                let solver = (self.line.take()).map_or_else(|| Solver::line(watch), Ok)?;
                let (moves, trace) = self.line.insert(solver).solve(line, trying)?;
                let is_right = Puzzle::CLASSIC.apply(*line, &moves).is_solved();
                let moves = Moves::from_iter(moves);
                (moves.to_string(), moves.len(), is_right, trace)
            }
        };
        ensure!(is_right, "the answer `{moves}` failed its replay; please report this");
        Ok((moves, length, trace))
    }
}
