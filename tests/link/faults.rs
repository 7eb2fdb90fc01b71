//! Flipped, dropped and inserted bytes, in both directions.

use permafrost::cube::{Cube, Turn};
use permafrost_puzzles::cube2::search::Solver;
use permafrost_sim::Simulator;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::wire::{Wire, random_cubes, solve_all};

/// Makes at least `requests` requests, and follows the register with a model. A move that is lost
/// or made twice puts the two out of step.
fn endure(simulator: Simulator, one_in: u32, requests: usize) {
    let wire = Wire::to_cube(simulator);
    wire.add_noise(one_in, one_in.into());
    let mut chip = wire.connect();
    let mut rng = ChaCha8Rng::seed_from_u64(requests as u64);
    let solver = Solver::default();
    let mut model = Cube::SOLVED;

    for round in 0..requests.div_ceil(4) {
        let count = rng.random_range(1..4);
        let turns: Vec<Turn> = (0..count).map(|_| Turn::ALL[rng.random_range(0..9)]).collect();
        model = model.after(&turns);
        assert_eq!(chip.turn_cube(&turns).unwrap().facelets, model.facelets(), "round {round}");

        let cubes = random_cubes(round as u64, if round % 500 == 0 { 150 } else { 3 });
        let mut answers = solve_all(&mut chip, &cubes[2..]);
        answers.splice(0..0, cubes[..2].iter().map(|cube| chip.solve_cube(cube).unwrap()));
        for (answer, shortest) in answers.iter().zip(solver.solve(&cubes)) {
            assert_eq!(answer.solution.len(), shortest.len(), "round {round}");
        }
    }
    assert_eq!(chip.solve_cube_register().unwrap().solution.len(), solver.solve(&[model])[0].len());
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
