//! Known answers for each engine of a chip.

use std::fmt::Display;

use itertools::Itertools;
use permafrost_hdl::protocol::cube3;
use permafrost_puzzles::cube2::Cube;
use permafrost_puzzles::cube2::search::Solver;
use permafrost_puzzles::cube3::reference;
use permafrost_puzzles::cube3::{Cubie, FaceTurn};
use permafrost_puzzles::lights::{Grid, Mode, Size};
use permafrost_puzzles::line::Line;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::snake::CLASSIC_TARGET;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::outcome::Outcome;
use crate::{Chip, Device, EngineKind, Error, Message, Settings, solve::Search};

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
/// use permafrost::{Chip, EngineKind, Error, checks::selftest};
///
/// selftest(&mut Chip::simulate(EngineKind::Line)?, |outcome| {
///     println!("{}: {}", outcome.name, outcome.account);
///     Ok::<(), Error>(())
/// })?;
/// # Ok::<(), Error>(())
/// ```
pub fn selftest<E: From<Error>>(
    chip: &mut Chip,
    mut report: impl FnMut(&Outcome) -> Result<(), E>,
) -> Result<(), E> {
    let identity = chip.identity();
    let mut tests =
        Vec::from_iter(identity.engines.iter().map(|&kind| (kind.name(), test_of(kind))));
    if identity.puzzles.iter().any(|puzzle| puzzle.hash == cube3::PUZZLE_HASH) {
        tests.push(("3x3x3", rubik));
    } else if let ([], [puzzle, ..]) = (&tests[..], &identity.puzzles[..]) {
        let advice = Message::from(format!("the chip holds {}", quote(&puzzle.name)));
        return Err(Error::BadInput(advice.remedy("puzzle", "to give its definition")).into());
    }
    let mut failed = Vec::new();
    for (name, test) in tests {
        let task = chip.watch().task(&format!("testing the {name} engine"));
        let tried = test(chip);
        drop(task);
        let account = tried.as_ref().map_or_else(ToString::to_string, String::clone);
        report(&Outcome { name, passed: tried.is_ok(), account, details: json!({}) })?;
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
    let on = |settings: Settings| crate::Solver::new(settings);
    let (mut chip, mut cpu) = (on(settings.clone()), on(settings.clone().device(Device::Cpu)));
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for length in 1..=LONGEST_SCRAMBLE {
        let scramble = search.scramble(&mut rng, &settings.watch)?;
        let state = search.state(&scramble.split(' ').take(length).join(" "))?;
        let found = chip.solve(&mut search, state.clone())?;
        if found.device == Device::Cpu {
            return Err(Error::bad_input("no chip has solved this puzzle, so none was tested"));
        }
        let shortest = cpu.solve(&mut search, state)?.solution.best.length();
        expect("moves", found.solution.best.length(), shortest)?;
    }
    let account = format!("scrambles of 1 to {LONGEST_SCRAMBLE} moves");
    Ok(Outcome { name: "puzzle", passed: true, account, details: json!({}) })
}

fn test_of(engine: EngineKind) -> fn(&mut Chip) -> Account {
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

/// The driver replays every answer, so only the lengths are left to check, here and below.
fn cube(chip: &mut Chip) -> Account {
    let known: Cube = "LBUFULFDBRLDURDBFRLFUDRB".parse()?;
    let solution = chip.solve_cube(&known)?.solution.to_string();
    expect("the only shortest solution", &*solution, "R F U' F' U F' R2 U2 F'")?;

    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let cubes: Vec<Cube> = (0..RANDOM_CUBES).map(|_| Cube::random(&mut rng)).collect();
    let mut shortest = Solver::default().solve(&cubes).into_iter();
    chip.solve_cubes(&cubes, |answer| {
        expect(
            "moves for a random cube",
            answer.solution.len(),
            shortest.next().map_or(0, |s| s.len()),
        )
    })?;
    Ok(format!("a cube with one shortest solution, and {RANDOM_CUBES} random cubes"))
}

fn rubik(chip: &mut Chip) -> Account {
    chip.prepare_two_phase(&chip.watch().clone())?;
    let request = reference::Request { wanted: 0, longest: reference::OPENING, budget: 10_000_000 };
    // U R F D L, which no four turns undo.
    let turns = Vec::from_iter(FaceTurn::ALL.into_iter().step_by(3).take(5));
    let found = chip.search_two_phase(&Cubie::SOLVED.after(&turns), false, request)?.solution;
    expect("moves", found.solution.map_or(0, |turns| turns.len()), turns.len())?;
    Ok("a cube of five turns".into())
}

fn lights(chip: &mut Chip) -> Account {
    let largest = chip.max_lights_side().min(ALL_ON_PRESSES.len());
    for (side, fewest) in (1..=largest).zip(ALL_ON_PRESSES) {
        let all_on = Grid::from_fn(Size::new(side, side)?, |_, _| true);
        let presses = chip.solve_lights(&all_on, Mode::Classic)?.solution?.count();
        expect(&format!("presses for {side}x{side}"), presses, fewest)?;
    }
    Ok(format!("every light on, from 1x1 to {largest}x{largest}"))
}

fn line(chip: &mut Chip) -> Account {
    let moves = chip.solve_line(Line::new(&[1, 3, 2, 6, 5, 4])?)?.solution?;
    expect("moves", moves.len(), 3)?;
    let odd = chip.solve_line(Line::new(&[2, 1, 3, 4, 5, 6])?)?.solution;
    expect("solves an odd permutation", odd.is_ok(), false)?;
    Ok("a line of three moves, and one with no solution".into())
}

fn snake(chip: &mut Chip) -> Account {
    let found = chip.solve_snake(CLASSIC_TARGET)?.solution.len();
    expect("solutions", found, SNAKE_SOLUTIONS)?;
    Ok(format!("all {found} solutions for {CLASSIC_TARGET}"))
}
