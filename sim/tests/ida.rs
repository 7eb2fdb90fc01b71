//! The IDA* search of the HX boards, against a plain breadth-first search of every state.

use permafrost_hdl::protocol::{EngineKind, MAX_PAYLOAD, cube2 as wire};
use permafrost_puzzles::cube2::patterns::{BOUNDS, Patterns, key, place};
use permafrost_puzzles::cube2::{Cube, DIAMETER, STATES, TWISTS};
use permafrost_sim::Simulator;
use permafrost_sim::testbench::{DISTANCES, Setup, check_shortest, seeded};
use rand::seq::IndexedRandom;

fn cube_at(index: usize) -> Cube {
    Cube::from_ranks(index / TWISTS, index % TWISTS)
}

fn random_cubes(count: usize) -> Vec<Cube> {
    let mut rng = seeded(1);
    (0..count).map(|_| Cube::random(&mut rng)).collect()
}

/// Up to `count` of the states that need exactly `turns`.
fn cubes_at(turns: usize, count: usize) -> Vec<Cube> {
    let all: Vec<usize> =
        (0..STATES).filter(|&state| usize::from(DISTANCES[state]) == turns).collect();
    all.choose_multiple(&mut seeded(2), count).copied().map(cube_at).collect()
}

fn cubes_up_to(deepest: usize, count: usize) -> Vec<Cube> {
    (0..=deepest).flat_map(|distance| cubes_at(distance, count)).collect()
}

/// Solves the cubes through the board's pins, checks each answer, and gives the mean cycles.
fn solve(board: &str, simulator: Simulator, cubes: &[Cube]) -> u64 {
    let setup = Setup { simulator, vcd: None };
    let cycles = setup.on(board, EngineKind::Cube, |session| {
        let mut cycles = 0;
        for batch in cubes.chunks(MAX_PAYLOAD / wire::WORD_BYTES) {
            let payload: Vec<u8> =
                batch.iter().flat_map(|cube| wire::encode_cube(cube).to_le_bytes()).collect();
            let reply = session.ask(wire::SOLVE, &payload)?;
            assert_eq!(reply.payload.len(), payload.len());
            for (cube, &answer) in batch.iter().zip(reply.payload.as_chunks().0) {
                check_shortest(cube, u32::from_le_bytes(answer))?;
            }
            cycles += u64::from(reply.cycles);
        }
        Ok(cycles)
    });
    let mean = cycles.unwrap() / cubes.len() as u64;
    println!("{board}: {} cubes, {mean} cycles each", cubes.len());
    mean
}

#[test]
fn the_tables_never_overestimate_and_each_bound_is_met() {
    let patterns = Patterns::get();
    let mut reached = [false; BOUNDS.len()];
    for (state, &distance) in DISTANCES.iter().enumerate() {
        let cube = cube_at(state);
        let level = patterns.level(key(&cube));
        assert!(BOUNDS[level] <= distance, "{}", cube.facelets());
        reached[level] |= BOUNDS[level] == distance;
        if patterns.is_far(key(&cube), place(&cube)) {
            assert!(BOUNDS[BOUNDS.len() - 1] <= distance, "{}", cube.facelets());
        }
    }
    assert_eq!(reached, [true; BOUNDS.len()]);
}

#[test]
fn the_hx8k_blocks_are_optimal_within_their_cycles() {
    let solve = |cubes: Vec<Cube>| solve("hx8k", Simulator::RustHdl, &cubes);
    solve(cubes_up_to(DIAMETER, 1));
    assert!(solve(random_cubes(5)) <= 6_000);
}

/// The deepest cubes take too long here. The walker is the same, and Verilator runs them.
#[test]
fn the_hx1k_blocks_are_optimal_within_their_cycles() {
    assert!(solve("icestick", Simulator::RustHdl, &cubes_up_to(9, 1)) <= 3_000);
}

#[cfg(feature = "tool-tests")]
mod verilator {
    use super::*;

    fn check(board: &str, random_cycles: u64, deepest_cycles: u64) {
        let solve = |cubes: Vec<Cube>| solve(board, Simulator::Verilator, &cubes);

        solve(cubes_up_to(DIAMETER - 1, 10));

        // Weaker pruning leaves the answers right, so only the cycles show the two to differ.
        let few = cubes_at(8, 3);
        assert_eq!(super::solve(board, Simulator::RustHdl, &few), solve(few));

        assert!(solve(random_cubes(1000)) <= random_cycles);
        assert!(solve(cubes_at(DIAMETER, 63)) <= deepest_cycles);
    }

    #[test]
    fn the_hx1k_is_optimal_within_its_cycles() {
        check("icestick", 9_200, 130_000);
    }

    #[test]
    fn the_hx8k_is_optimal_within_its_cycles() {
        check("hx8k", 3_400, 37_000);
    }
}
