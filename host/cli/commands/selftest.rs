//! `permafrost selftest`.

use anyhow::{Result, bail, ensure};
use permafrost::{Chip, EngineKind, Error};
use permafrost_puzzles::cube::Cube;
use permafrost_puzzles::cube::search::Solver;
use permafrost_puzzles::lights::{Grid, Mode, Size};
use permafrost_puzzles::line::Line;
use permafrost_puzzles::snake::CLASSIC_TARGET;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::cli::device::{self, Engines};
use crate::cli::{options::Options, output::Output};

/// The fewest presses that clear an n by n board with every light on, from n = 1 (OEIS A075464).
const ALL_ON_PRESSES: [usize; 9] = [1, 4, 5, 4, 15, 28, 33, 40, 25];
const RANDOM_CUBES: usize = 16;
const SNAKE_SOLUTIONS: usize = 136;

/// Run puzzles with known answers on every engine of the chip, leaving its registers as they are
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost selftest --device usb
  permafrost selftest --device bitstream --board icestick")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let mut chip = device::require_chip(options, &args.engines.design_to_reach(options)?)?;
    let mut failed = Vec::new();
    for engine in chip.identity().engines.clone() {
        let outcome = match engine {
            EngineKind::Cube => cube(&mut chip),
            EngineKind::Lights => lights(&mut chip),
            EngineKind::Line => line(&mut chip),
            EngineKind::Snake => snake(&mut chip),
            _ => bail!("there is no self-test for the {engine} engine"),
        };
        let (verdict, detail) = match &outcome {
            Ok(detail) => ("ok", detail.clone()),
            Err(error) => ("FAILED", format!("{error:#}")),
        };
        let record = json!({
            "name": engine.name(),
            "passed": outcome.is_ok(),
            "device": options.device.name(),
            "detail": detail,
        });
        output.result(&record, format_args!("{verdict:<6}  {:<6}  {detail}", engine.name()))?;
        output.flush()?;
        match outcome {
            Ok(_) => {}
            // With the link gone, the other engines would only wait in turn.
            Err(e) if matches!(e.downcast_ref(), Some(Error::Io(_) | Error::Silent)) => {
                return Err(e);
            }
            Err(_) => failed.push(engine.name()),
        }
    }
    ensure!(
        failed.is_empty(),
        "the self-test failed for {}; unplug the board, or flash it again",
        failed.join(", ")
    );
    Ok(())
}

/// The driver replays every answer, so only the lengths are left to check, here and below.
fn cube(chip: &mut Chip) -> Result<String> {
    let known: Cube = "LBUFULFDBRLDURDBFRLFUDRB".parse()?;
    let solution = chip.solve_cube(&known)?.solution.to_string();
    let only_shortest = "R F U' F' U F' R2 U2 F'";
    ensure!(solution == only_shortest, "it gives {solution} for {only_shortest}");

    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let cubes: Vec<Cube> = (0..RANDOM_CUBES).map(|_| Cube::random(&mut rng)).collect();
    let mut shortest = Solver::default().solve(&cubes).into_iter();
    chip.solve_cubes(&cubes, |answer| {
        let optimal = shortest.next().is_some_and(|s| s.len() == answer.solution.len());
        ensure!(optimal, "{} is not a shortest solution", answer.solution);
        Ok(())
    })?;
    Ok(format!("a cube with one shortest solution, and {RANDOM_CUBES} random cubes"))
}

fn lights(chip: &mut Chip) -> Result<String> {
    let largest = chip.max_lights_side().min(ALL_ON_PRESSES.len());
    for (side, fewest) in (1..=largest).zip(ALL_ON_PRESSES) {
        let all_on = Grid::from_fn(Size::new(side, side)?, |_, _| true);
        let presses = chip.solve_lights(&all_on, Mode::Classic)?.solution?.count();
        ensure!(presses == fewest, "it takes {presses} presses for {side}x{side}, not {fewest}");
    }
    Ok(format!("every light on, from 1x1 to {largest}x{largest}"))
}

fn line(chip: &mut Chip) -> Result<String> {
    let moves = chip.solve_line(Line::new(&[1, 3, 2, 6, 5, 4])?)?.solution?;
    ensure!(moves.len() == 3, "it takes {} moves, not 3", moves.len());
    let odd = chip.solve_line(Line::new(&[2, 1, 3, 4, 5, 6])?)?.solution;
    ensure!(odd.is_err(), "it solves an odd permutation");
    Ok("a line of three moves, and one with no solution".into())
}

fn snake(chip: &mut Chip) -> Result<String> {
    let found = chip.solve_snake(CLASSIC_TARGET)?.solution.len();
    ensure!(found == SNAKE_SOLUTIONS, "it finds {found} solutions, not {SNAKE_SOLUTIONS}");
    Ok(format!("all {found} solutions for {CLASSIC_TARGET}"))
}
