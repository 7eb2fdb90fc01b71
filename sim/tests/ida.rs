//! The IDA* search of the HX boards, against a plain breadth-first search of every state.

use std::sync::LazyLock;

use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::{EngineKind, MAX_PAYLOAD, cube as wire};
use permafrost_puzzles::cube::patterns::{BOUNDS, Patterns, key, place};
use permafrost_puzzles::cube::{Cube, DIAMETER, PERMUTATIONS, STATES, TWISTS, Turn};
use permafrost_sim::{
    Simulator,
    testbench::{Failure, Session, Setup},
};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

static DISTANCES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let moves = |state: usize| Turn::ALL.map(|turn| index(&cube_at(state).turned(turn)));
    let permutations: Vec<_> = (0..PERMUTATIONS).map(|rank| moves(rank * TWISTS)).collect();
    let twists: Vec<_> = (0..TWISTS).map(moves).collect();
    let mut distances = vec![u8::MAX; STATES];
    distances[0] = 0;
    let mut queue = std::collections::VecDeque::from([0]);
    while let Some(state) = queue.pop_front() {
        for (permuted, twisted) in permutations[state / TWISTS]
            .iter()
            .zip(twists[state % TWISTS])
        {
            let next = permuted - permuted % TWISTS + twisted % TWISTS;
            if distances[next] == u8::MAX {
                distances[next] = distances[state] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
});

fn index(cube: &Cube) -> usize {
    cube.permutation_rank() * TWISTS + cube.twist_rank()
}

fn cube_at(index: usize) -> Cube {
    Cube::from_ranks(index / TWISTS, index % TWISTS)
}

fn random_cubes(count: usize) -> Vec<Cube> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..count).map(|_| Cube::random(&mut rng)).collect()
}

/// Up to `count` of the states that need exactly `distance` turns.
fn cubes_at(distance: usize, count: usize) -> Vec<Cube> {
    let all: Vec<usize> = (0..STATES)
        .filter(|&state| usize::from(DISTANCES[state]) == distance)
        .collect();
    let chosen = all.choose_multiple(&mut ChaCha8Rng::seed_from_u64(2), count);
    chosen.copied().map(cube_at).collect()
}

fn cubes_up_to(deepest: usize, count: usize) -> Vec<Cube> {
    (0..=deepest)
        .flat_map(|distance| cubes_at(distance, count))
        .collect()
}

fn with_session<T>(
    board: &str,
    simulator: Simulator,
    bench: impl FnOnce(&mut Session) -> Result<T, Failure>,
) -> T {
    let design = Design::fastest(Board::named(board).unwrap(), &[EngineKind::Cube]);
    let setup = Setup {
        simulator,
        vcd: None,
    };
    setup.with_session(&design, bench).unwrap()
}

fn words(payload: &[u8]) -> impl Iterator<Item = u32> {
    payload
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_le_bytes)
}

fn assert_optimal(cube: &Cube, answer: u32) {
    let solution = wire::decode_answer(answer).unwrap();
    assert_eq!(cube.after(&solution), Cube::SOLVED, "{}", cube.facelets());
    assert_eq!(
        solution.len(),
        usize::from(DISTANCES[index(cube)]),
        "{}",
        cube.facelets()
    );
}

/// The HX1K turns its register by quarters, and reads its colours through block RAM.
fn turn_and_solve_the_register(session: &mut Session) -> Result<(), Failure> {
    let turns: Vec<Turn> = Turn::ALL
        .iter()
        .step_by(2)
        .chain(Turn::ALL.iter().skip(1).step_by(2))
        .copied()
        .collect();
    let holds = [0, 1, 2, 3, 4, 8, 12];
    let codes: Vec<u8> = holds
        .into_iter()
        .chain(turns.iter().copied().map(wire::command))
        .collect();
    let cube = Cube::SOLVED.after(&turns);
    let register = wire::Register::decode(&session.ask(wire::TURN, &codes)?.payload).unwrap();
    assert_eq!(register.facelets, cube.facelets());
    let answer = session.ask(wire::SOLVE_REGISTER, &[])?.payload;
    assert_optimal(&cube, words(&answer).next().unwrap());

    session.ask(wire::LOAD, &[0; wire::MOVABLE_STICKERS])?;
    let answer = session.ask(wire::SOLVE_REGISTER, &[])?.payload;
    assert_eq!(answer, wire::IMPOSSIBLE.to_le_bytes());

    let batch = [0, wire::encode_cube(&cube), u32::MAX].map(u32::to_le_bytes);
    let answers: Vec<u32> =
        words(&session.ask(wire::SOLVE, batch.as_flattened())?.payload).collect();
    assert_eq!([answers[0], answers[2]], [wire::IMPOSSIBLE; 2]);
    assert_optimal(&cube, answers[1]);
    Ok(())
}

/// Solves the cubes through the board's pins, checks each answer, and gives the mean cycles.
fn solve(board: &str, simulator: Simulator, cubes: &[Cube]) -> u64 {
    let cycles = with_session(board, simulator, |session| {
        let mut cycles = 0;
        for batch in cubes.chunks(MAX_PAYLOAD / wire::WORD_BYTES) {
            let payload: Vec<u8> = batch
                .iter()
                .flat_map(|cube| wire::encode_cube(cube).to_le_bytes())
                .collect();
            let reply = session.ask(wire::SOLVE, &payload)?;
            assert_eq!(reply.payload.len(), payload.len());
            for (cube, answer) in batch.iter().zip(words(&reply.payload)) {
                assert_optimal(cube, answer);
            }
            cycles += u64::from(reply.cycles);
        }
        Ok(cycles)
    });
    let mean = cycles / cubes.len() as u64;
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
fn the_hx8k_blocks_solve_every_distance_within_their_cycles() {
    let solve = |cubes: Vec<Cube>| solve("hx8k", Simulator::RustHdl, &cubes);
    solve(cubes_up_to(DIAMETER, 1));
    assert!(solve(random_cubes(5)) <= 20_000);
}

/// The deepest cubes take too long here. The walker is the same, and Verilator runs them.
#[test]
fn the_hx1k_blocks_solve_the_common_distances_within_their_cycles() {
    assert!(solve("icestick", Simulator::RustHdl, &cubes_up_to(9, 1)) <= 20_000);
}

#[test]
fn the_blocks_turn_and_solve_the_register() {
    with_session("icestick", Simulator::RustHdl, turn_and_solve_the_register);
}

#[cfg(feature = "tool-tests")]
mod verilator {
    use super::*;

    fn check(board: &str, random_cycles: u64, deepest_cycles: u64) {
        let solve = |cubes: Vec<Cube>| solve(board, Simulator::Verilator, &cubes);
        with_session(board, Simulator::Verilator, turn_and_solve_the_register);
        solve(cubes_up_to(DIAMETER - 1, 10));
        assert!(solve(random_cubes(1000)) <= random_cycles);
        assert!(solve(cubes_at(DIAMETER, 63)) <= deepest_cycles);
    }

    #[test]
    fn the_hx1k_is_optimal_within_its_cycles() {
        check("icestick", 11_000, 400_000);
    }

    #[test]
    fn the_hx8k_is_optimal_within_its_cycles() {
        check("hx8k", 3_500, 200_000);
    }
}
