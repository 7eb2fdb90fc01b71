//! `permafrost formal solve`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use permafrost::cube::Cube;
use permafrost::input::{Entries, Origin};
use permafrost::line::{Line, MAX_LENGTH};
use permafrost::{Error, Settings, checks::ModelChecker, solve::Search};
use serde_json::json;

use crate::cli::column::Column;
use crate::cli::commands::cube::reading::Reading;
use crate::cli::engines::PuzzleOption;
use crate::cli::failure::{Exit, bad_input};
use crate::cli::options::Options;
use crate::cli::output::{Output, joined, notice};

/// Find a shortest solution by asking a SAT solver to raise done_o
///
/// The register machine starts in the given state, and may not be reset or loaded. Each length is
/// refuted before the next is tried.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost formal solve LBUFULFDBRLDURDBFRLFUDRB --vcd solve.vcd
  permafrost formal solve \"R U2 F' R2 U\" --timeout 60
  permafrost formal solve --puzzle skewb \"R U L' B\"
  permafrost formal solve 1 3 2 6 5 4")]
pub struct Args {
    /// A cube, as a scramble or 24 stickers; or the six numbers of a 1D Rubik; or a state of --puzzle
    #[arg(required_unless_present = "file")]
    state: Vec<String>,

    /// Solve the state on each line of a file; - is standard input
    #[arg(long, conflicts_with = "state")]
    file: Option<PathBuf>,

    #[command(flatten)]
    column: Column,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    compiled: PuzzleOption,
}

enum State {
    Cube(Cube),
    Line(Line),
    Compiled(Arc<Search>, permafrost::solve::Start),
}

pub fn run(args: Args, settings: Settings, options: &Options, output: &mut Output) -> Result<()> {
    let reading = args.reading;
    let search = args.compiled.search()?.map(Arc::new);
    let name = search.as_ref().map_or("2x2x2", |search| search.puzzle().name()).to_owned();
    let parse = move |text: &str| match &search {
        Some(search) => Ok(State::Compiled(search.clone(), search.state(text)?)),
        None => parse(text, reading),
    };
    let mut checker = ModelChecker::new(settings);
    let mut solve = |state: Result<State, Error>, origin: &Origin, output: &mut Output| {
        let (length, moves) = match state? {
            State::Cube(cube) => {
                checker.solve_cube(&cube).map(|turns| (turns.len(), turns.iter().join(" ")))?
            }
            State::Compiled(search, state) => {
                let best = checker.solve_state(&search, &state)?.best;
                (best.length(), best.moves().to_owned())
            }
            State::Line(line) => {
                checker.solve_line(line).map(|moves| (moves.len(), moves.iter().join(" ")))?
            }
        };
        let record = json!({"moves": moves, "length": length, "device": "cadical"});
        output.result(&joined(record, origin), &moves)?;
        output.flush().map(|()| length)
    };
    let Some(path) = &args.file else {
        let text = args.state.join(" ");
        match solve(parse(&text), &Origin::argument(&text), output)? {
            _ if options.json => {}
            0 => notice("already solved (cadical)"),
            1 => notice("1 move (cadical)"),
            n => notice(format_args!("{n} moves, and proof that {} will not do (cadical)", n - 1)),
        }
        return Ok(());
    };
    if options.vcd.is_some() {
        return Err(bad_input("a waveform holds one solution; give a state in place of --file"));
    }
    for batch in args.column.pick(Entries::twisty(
        path,
        &name,
        args.reading.form(),
        parse,
        &options.watch(),
    )?) {
        for entry in batch? {
            let Err(error) = solve(entry.puzzle, &entry.origin, output) else { continue };
            if Exit::of(&error) == Exit::Device
                || matches!(error.downcast_ref(), Some(Error::Stopped(_)))
            {
                return Err(error);
            }
            output.failed(&error, entry.origin.line)?;
        }
    }
    Ok(())
}

/// A scramble has letters, and stickers have far more digits than any line.
fn parse(text: &str, reading: Reading) -> Result<State, Error> {
    let only_cubes = reading.scramble || reading.facelets;
    let bare = text.split(['#', '/']).next().unwrap_or_default();
    let digits = bare.matches(|c: char| c.is_ascii_digit()).count();
    if only_cubes || !(1..2 * MAX_LENGTH).contains(&digits) || bare.contains(char::is_alphabetic) {
        return Ok(State::Cube(reading.cube(text)?));
    }
    text.parse().map(State::Line).map_err(Error::bad_input)
}
