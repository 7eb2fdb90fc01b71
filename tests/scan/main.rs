//! From RGB readings to cubes: the library, the commands and the C module.

#[cfg(feature = "tool-tests")]
mod c_module;
mod commands;
mod rates;
#[path = "../support/mod.rs"]
mod support;

use permafrost_puzzles::colours::simulate::{CONDITIONS, Rig};
use permafrost_puzzles::model::Puzzle;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn cube(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap().unwrap()
}

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(7)
}

/// The stickers after some moves, and their readings in good light, always on the same rig.
fn scan_of(puzzle: &str, moves: &str) -> (String, Vec<[u8; 3]>) {
    let (cube, mut rng) = (cube(puzzle), rng());
    let stickers = cube.stickers(&cube.read_line(moves).unwrap()).unwrap();
    let rgb = Rig::new(CONDITIONS[0], &mut rng).read(&stickers, &mut rng);
    (stickers, rgb)
}
