//! Known answers for each engine of a chip.

use std::fmt::Display;

use itertools::Itertools;
use permafrost_hdl::lights::max_side_of;
use permafrost_puzzles::cube3::reference::ChipMetric;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::outcome::Outcome;
use crate::cube::Cube;
use crate::engines::cube3;
use crate::lights::{Grid, Mode, Puzzle, Size};
use crate::line::Line;
use crate::snake::CLASSIC_TARGET;
use crate::solve::{Metric, Options, Search};
use crate::{
    Chip, ComputedBy, Device, EngineKind, Error, Message, Question, Settings, Solver, TableSource,
    cube, lights, line, quote, snake,
};

/// The fewest presses that clear an n by n board with every light on, from n = 1 (OEIS A075464).
const ALL_ON_PRESSES: [usize; 9] = [1, 4, 5, 4, 15, 28, 33, 40, 25];
const RANDOM_CUBES: usize = 16;
const LONGEST_SCRAMBLE: usize = 5;
const SNAKE_SOLUTIONS: usize = 136;

/// What was solved, or what went wrong.
type Account = Result<String, Box<dyn std::error::Error>>;

/// Runs puzzles with known answers on every engine, and leaves the registers as they are.
///
/// ```
/// use permafrost::{Device, EngineKind, Error, Settings, checks::selftest};
///
/// let chip = Settings::new(Device::Sim).connect_to(&[EngineKind::Line])?;
/// selftest(chip, |outcome| {
///     println!("{}: {}", outcome.name, outcome.account);
///     Ok::<(), Error>(())
/// })?;
/// # Ok::<(), Error>(())
/// ```
pub fn selftest<E: From<Error>>(
    chip: Chip,
    mut report: impl FnMut(&Outcome) -> Result<(), E>,
) -> Result<(), E> {
    let identity = chip.identity();
    let mut tests =
        Vec::from_iter(identity.engines.iter().map(|&kind| (kind.name(), test_of(kind))));
    if cube3::id(ChipMetric::FaceTurns).number_on(identity).is_ok() {
        tests.push(("3x3x3", |solver| rubik(solver, Metric::HalfTurns)));
    } else if cube3::id(ChipMetric::Axial).number_on(identity).is_ok() {
        tests.push(("3x3x3", |solver| rubik(solver, Metric::Axial)));
    } else if let ([], [puzzle, ..]) = (&tests[..], &identity.puzzles[..]) {
        let advice = Message::from(format!("the chip holds {}", quote(&puzzle.name)));
        return Err(Error::BadInput(advice.remedy("puzzle", "to give its definition")).into());
    }
    let (mut failed, watch) = (Vec::new(), chip.watch().clone());
    let mut solver = Solver::from(chip);
    for (name, test) in tests {
        let task = watch.task(&format!("testing the {name} engine"));
        let tried = test(&mut solver);
        let tables = tried.as_ref().ok().and_then(|_| table_source(&mut solver));
        let tried = tried.and_then(|account| Ok(with_source(account, tables)?));
        drop(task);
        let account = tried.as_ref().map_or_else(ToString::to_string, String::clone);
        report(&Outcome { name, passed: tried.is_ok(), account, details: details(tables) })?;
        match tried.map_err(|error| error.downcast().map(|error| *error)) {
            Ok(_) => {}
            // With the link gone, the other engines would only wait in turn.
            Err(Ok(error @ (Error::Io(_) | Error::Silent | Error::Stopped(_)))) => {
                return Err(error.into());
            }
            Err(_) => failed.push(name),
        }
    }
    let advice = "unplug the board, or flash it again";
    match failed.is_empty() {
        true => Ok(()),
        false => {
            Err(Error::tool(format!("the self-test failed for {}; {advice}", failed.join(", ")))
                .into())
        }
    }
}

/// Has the engine that is compiled from a puzzle solve a few short scrambles, in the CPU's lengths.
pub fn selftest_of(mut search: Search, settings: &Settings) -> Result<Outcome, Error> {
    // A solver keeps its own simulations to itself, and the chip must be asked about its tables.
    let mut chip = match settings.device.is_simulated() {
        true => Solver::from(settings.connect(&search.design(settings)?)?),
        false => Solver::new(settings.clone()),
    };
    let mut cpu = Solver::new(settings.clone().device(Device::Cpu));
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for length in 1..=LONGEST_SCRAMBLE {
        let scramble = search.scramble(&mut rng, &settings.watch)?;
        let state = search.state(&scramble.split(' ').take(length).join(" "))?;
        let found = on_chip(&mut chip, &mut search, state.clone())?;
        let shortest = cpu.solve(&mut search, state)?.solution.best.length();
        expect("moves", found.best.length(), shortest)?;
    }
    let tables = table_source(&mut chip);
    let account = with_source(format!("scrambles of 1 to {LONGEST_SCRAMBLE} moves"), tables)?;
    Ok(Outcome { name: "puzzle", passed: true, account, details: details(tables) })
}

fn table_source(solver: &mut Solver) -> Option<TableSource> {
    solver.chip()?.table_source().ok()
}

/// Right answers are not enough if the host had to send tables that the flash should have given.
fn with_source(account: String, tables: Option<TableSource>) -> Result<String, Error> {
    match tables {
        None => Err(Error::tool("the chip did not say where its tables came from")),
        Some(source) if source.flash_failed() => {
            Err(Error::tool(format!("its tables were {source}")))
        }
        Some(TableSource::Built) => Ok(account),
        Some(source) => Ok(format!("{account}; its tables were {source}")),
    }
}

fn details(tables: Option<TableSource>) -> serde_json::Value {
    json!({"tables": tables.and_then(TableSource::name)})
}

fn test_of(engine: EngineKind) -> fn(&mut Solver) -> Account {
    match engine {
        EngineKind::Cube => cube,
        EngineKind::Lights => lights,
        EngineKind::Line => line,
        EngineKind::Snake => snake,
        _ => |_| Err("there is no self-test for it".into()),
    }
}

fn expect<T: PartialEq + Display>(what: &str, found: T, known: T) -> Result<(), Error> {
    (found == known)
        .then_some(())
        .ok_or_else(|| Error::tool(format!("{what}: {found}, not {known}")))
}

/// An answer that the CPU gave in the chip's place would test nothing.
fn on_chip<Q: Question>(
    solver: &mut Solver,
    question: &mut Q,
    puzzle: impl Into<Q::Puzzle>,
) -> Result<Q::Solution, Error> {
    let found = solver.solve(question, puzzle)?;
    match found.by {
        ComputedBy::Cpu => {
            Err(Error::bad_input("no chip has solved this puzzle, so none was tested"))
        }
        _ => Ok(found.solution),
    }
}

/// The solver replays every answer, so only the lengths are left to check, here and below.
fn cube(solver: &mut Solver) -> Account {
    let (mut search, known) =
        (cube::Search::default(), "LBUFULFDBRLDURDBFRLFUDRB".parse::<Cube>()?);
    let solution = on_chip(solver, &mut search, known)?.best;
    expect("the only shortest solution", solution.moves(), "R F U' F' U F' R2 U2 F'")?;

    let (mut rng, mut cpu) =
        (ChaCha8Rng::seed_from_u64(0), Solver::new(Settings::new(Device::Cpu)));
    for cube in (0..RANDOM_CUBES).map(|_| Cube::random(&mut rng)) {
        let shortest = cpu.solve(&mut search, cube)?.solution.best.length();
        let found = on_chip(solver, &mut search, cube)?.best.length();
        expect("moves for a random cube", found, shortest)?;
    }
    Ok(format!("a cube with one shortest solution, and {RANDOM_CUBES} random cubes"))
}

fn rubik(solver: &mut Solver, metric: Metric) -> Account {
    let options = Options { max_length: Some(5), metric, ..Options::default() };
    let mut search = Search::new(&"3x3x3".parse()?, options)?;
    // No four turns undo these.
    let cube = search.state("U R F D L")?;
    expect("moves", on_chip(solver, &mut search, cube)?.best.length(), 5)?;
    Ok("a cube of five turns".into())
}

fn lights(solver: &mut Solver) -> Account {
    let max_side = solver.chip().map_or(0, |chip| max_side_of(chip.identity()));
    let largest = max_side.min(ALL_ON_PRESSES.len());
    for (side, fewest) in (1..=largest).zip(ALL_ON_PRESSES) {
        let all_on = Puzzle::new(Grid::from_fn(Size::new(side, side)?, |_, _| true), Mode::Classic);
        let presses = on_chip(solver, &mut lights::Search::default(), all_on)?.presses.count();
        expect(&format!("presses for {side}x{side}"), presses, fewest)?;
    }
    Ok(format!("every light on, from 1x1 to {largest}x{largest}"))
}

fn line(solver: &mut Solver) -> Account {
    let moves = on_chip(solver, &mut line::Search::default(), Line::new(&[1, 3, 2, 6, 5, 4])?)?;
    expect("moves", moves.len(), 3)?;
    // The solver would refuse an odd permutation without asking the chip.
    let (chip, odd) = (solver.chip().ok_or("there is no chip")?, Line::new(&[2, 1, 3, 4, 5, 6])?);
    crate::engines::line::solve(chip, &[odd], |verdict, _| {
        expect("solves an odd permutation", verdict.is_ok(), false)
    })?;
    Ok("a line of three moves, and one with no solution".into())
}

fn snake(solver: &mut Solver) -> Account {
    let found = on_chip(solver, &mut snake::Search::default(), CLASSIC_TARGET)?.len();
    expect("solutions", found, SNAKE_SOLUTIONS)?;
    Ok(format!("all {found} solutions for {CLASSIC_TARGET}"))
}
