//! Flipped, dropped and inserted bytes, in both directions.

use permafrost::cube::{Cube, Turn};
use permafrost_puzzles::cube2::search::HalfTurnSolver;
use permafrost_sim::Simulator;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::wire::{Wire, cube_register, random_cubes, solve_all};

/// Makes at least `requests` requests, and follows the register with a model. A move that is lost
/// or made twice puts the two out of step.
fn endure(simulator: Simulator, one_in: u32, requests: usize) {
    let wire = Wire::to_cube(simulator);
    wire.add_noise(one_in, one_in.into());
    let mut solver = wire.solver();
    let mut rng = ChaCha8Rng::seed_from_u64(requests as u64);
    let cpu = HalfTurnSolver::default();
    let mut model = Cube::SOLVED;

    for round in 0..requests.div_ceil(4) {
        let count = rng.random_range(1..4);
        let turns: Vec<Turn> = (0..count).map(|_| Turn::ALL[rng.random_range(0..9)]).collect();
        model = model.after(&turns);
        let mut register = cube_register(&mut solver);
        register.make(&turns).unwrap();
        assert_eq!(register.read().unwrap().state, model.facelets(), "round {round}");

        let cubes = random_cubes(round as u64, if round % 500 == 0 { 150 } else { 3 });
        let answers =
            [&cubes[..1], &cubes[1..]].map(|batch| solve_all(&mut solver, batch)).concat();
        for ((length, _), shortest) in answers.into_iter().zip(cpu.solve(&cubes)) {
            assert_eq!(length, shortest.len(), "round {round}");
        }
    }
    let found = cube_register(&mut solver).solve().unwrap().solution.best;
    assert_eq!(found.moves().split_whitespace().count(), cpu.solve(&[model])[0].len());
    let chip = solver.chip().unwrap();
    assert!(chip.retries() as usize >= requests * 10 / one_in as usize, "{}", chip.retries());
    assert!(chip.counters().unwrap().bad_frames > 0);
}

#[test]
fn a_noisy_line_loses_nothing() {
    endure(Simulator::RustHdl, 300, 60);
}

#[cfg(feature = "tool-tests")]
#[test]
fn five_thousand_requests_survive_a_fault_in_300_bytes() {
    endure(Simulator::Verilator, 300, 5_000);
}

#[cfg(feature = "tool-tests")]
#[test]
#[ignore = "it takes two minutes"]
fn a_hundred_thousand_requests_survive_a_fault_in_300_bytes() {
    endure(Simulator::Verilator, 300, 100_000);
}

#[cfg(feature = "tool-tests")]
#[test]
fn a_fault_in_100_bytes_only_slows_the_link() {
    endure(Simulator::Verilator, 100, 400);
}
