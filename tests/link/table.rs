//! The UP5K's table: the chip builds it, and every walk down it is a shortest one.

use std::time::Duration;

use permafrost::{Chip, Error, cube::Cube};
use permafrost_puzzles::cube2::search::HalfTurnSolver;
use permafrost_puzzles::cube2::{STATES, TWISTS, table::COLUMNS};
use permafrost_sim::{SimulatedBoard, Simulator};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::wire::{Wire, cube_design, random_cubes, recording_progress, solve_all, solve_each};

/// States by half-turn distance: OEIS A079761.
const PUBLISHED: [usize; 12] =
    [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];

#[test]
fn from_noise_the_chip_builds_the_table_that_simulators_start_with() {
    let design = cube_design();
    let expected = design.spram_image();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let noise: Vec<u16> = expected.iter().map(|_| rng.random()).collect();
    let board = SimulatedBoard::start_with_spram(&design, Simulator::Verilator, None, &noise);
    let wire = Wire::to(board.unwrap());

    let (watch, reports) = recording_progress();
    let mut solver = Chip::connect_watched(wire.clone(), &watch).unwrap().into();
    assert!(!wire.board().pin("led_busy_o"), "the busy LED, which lights on low, is dark");
    solve_all(&mut solver, &random_cubes(1, 1));
    let elapsed = wire.board().elapsed();
    println!("the first answer came {elapsed:?} after power-up");
    assert!(elapsed < Duration::from_secs(5));

    let mut reports = reports.lock().unwrap().clone();
    reports.dedup();
    assert_eq!(reports[..12], (0..12).map(|pass| (pass, 12)).collect::<Vec<_>>());

    let built = wire.board().spram_image().unwrap();
    assert_eq!((0..TWISTS * COLUMNS).find(|&word| built[word] != expected[word]), None);
}

#[test]
fn one_wrong_bit_has_the_table_built_again() {
    let mut spram = cube_design().spram_image();
    spram[40_000] ^= 1;
    let board =
        SimulatedBoard::start_with_spram(&cube_design(), Simulator::Verilator, None, &spram);
    let (wire, (watch, reports)) = (Wire::to(board.unwrap()), recording_progress());
    let mut solver = Chip::connect_watched(wire.clone(), &watch).unwrap().into();
    wire.cancel_at(3_000_000, watch);
    let outcome = solve_each(&mut solver, &[Cube::SOLVED], |_, _| Ok(()));
    assert!(!reports.lock().unwrap().is_empty());
    assert!(matches!(outcome, Err(Error::Stopped(_))), "{outcome:?}");
}

#[test]
fn the_deepest_states_and_a_sample_get_shortest_answers() {
    check_lengths(181);
}

#[test]
#[ignore = "it solves all 3,674,160 states"]
fn every_answer_is_a_shortest_one() {
    check_lengths(1);
}

/// Solves the deepest states, and one in `stride` of the rest.
fn check_lengths(stride: usize) {
    let state = |index: usize| Cube::from_ranks(index / TWISTS, index % TWISTS);
    let cubes: Vec<Cube> = (0..STATES).map(state).collect();
    let shortest = HalfTurnSolver::default().solve(&cubes);
    let chosen: Vec<usize> =
        (0..STATES).filter(|&index| index % stride == 0 || shortest[index].len() == 11).collect();

    let solve_share = |indices: &[usize]| {
        let share: Vec<Cube> = indices.iter().map(|&index| cubes[index]).collect();
        solve_all(&mut Wire::to_cube(Simulator::Verilator).solver(), &share)
    };
    let answers: Vec<_> = chosen.par_chunks(100_000).flat_map_iter(solve_share).collect();

    let mut counts = [0; 12];
    for (&index, &(length, _)) in chosen.iter().zip(&answers) {
        assert_eq!(length, shortest[index].len(), "{}", cubes[index].facelets());
        counts[length] += 1;
    }
    let cycles = answers.iter().map(|(_, cycles)| cycles).sum::<f64>() / answers.len() as f64;
    println!("{} states at {cycles:.1} cycles each, by depth: {counts:?}", answers.len());
    assert_eq!(counts[11], PUBLISHED[11]);
    if stride == 1 {
        assert_eq!(counts, PUBLISHED);
    }
}
