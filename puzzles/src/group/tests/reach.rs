//! Puzzles that are cut down, and what their moves reach.

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{named, study};
use crate::group::{Error, Method, Reach};
use crate::model::{Goal, Puzzle};
use crate::watch::Watch;

fn reach(puzzle: &Puzzle) -> Reach {
    Reach::new(puzzle, (&Watch::default()).into()).unwrap()
}

fn restricted(name: &str, moves: &str) -> Puzzle {
    named(name).restricted(moves).unwrap()
}

#[test]
fn the_counts_are_the_published_ones() {
    let faces = named("3x3x3").for_answers();
    let known = [
        (named("pyraminx"), "75582720"),
        (named("skewb"), "3149280"),
        (named("2x2x2"), "3674160"),
        (restricted("2x2x2", "L,D,B"), "3674160"),
        (restricted("3x3x3", "R,U"), "73483200"),
        (restricted("3x3x3", "U2 D2 R2 L2 F2 B2"), "663552"),
        (faces.with_goal(Goal::Cross).unwrap(), "190080"),
        (faces.with_goal(Goal::CrossAndPair).unwrap(), "72990720"),
        (faces, "43252003274489856000"),
    ];
    for (puzzle, count) in known {
        assert_eq!(reach(&puzzle).count().to_string(), count);
    }
}

#[test]
fn a_state_out_of_reach_is_refused() {
    let check = |puzzle: Puzzle, moves| match reach(&puzzle)
        .check(&puzzle.read_line(moves).unwrap(), &Watch::default())
    {
        Err(Error::Puzzle(error)) => Err(error),
        other => other.map_err(|error| panic!("{error}")),
    };
    assert!(check(restricted("3x3x3", "R,U"), "F R F' [F: R']").is_ok());
    // A 3-cycle of corners that R and U can each reach, but not so.
    let cycle = "R' F R' B2 R F' R' B2 R2";
    assert!(check(restricted("3x3x3", "R,U"), cycle).unwrap_err().is_unsolvable());
    assert!(check(restricted("2x2x2", "L,U"), "L U L").is_ok());
    assert!(check(restricted("2x2x2", "L,U"), "F").unwrap_err().is_unsolvable());
    let aimed = restricted("3x3x3", "R,U").aimed_at("F", Default::default()).unwrap();
    assert!(check(aimed, "R U").unwrap_err().is_unsolvable());
}

#[test]
fn random_states_are_spread_evenly() {
    let (reach, rng) = (reach(&named("3x2n2")), &mut ChaCha8Rng::seed_from_u64(1));
    let counts = (0..12_000).map(|_| reach.random(rng).colours).counts();
    assert_eq!(counts.len(), 120);
    assert!(counts.values().all(|count| (60..140).contains(count)));
}

#[test]
fn the_group_solver_takes_random_states_of_any_cut() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let puzzles = [
        named("pyraminx"),
        restricted("2x2x2", "L,D"),
        named("3x3x3").for_answers(),
        named("3x3x3").for_answers().with_goal(Goal::CrossAndPair).unwrap(),
        named("6x6x6").for_answers(),
    ];
    for puzzle in puzzles {
        let mut state = reach(&puzzle).random(rng);
        assert!(!puzzle.is_solved(&state));
        let solution = study(puzzle.clone()).solve(&state, Method::Commutator, &Watch::default());
        state.colours = puzzle.perm(&solution.unwrap().moves).unwrap().apply(&state.colours);
        assert!(puzzle.is_solved(&state), "{}", puzzle.name());
    }
}
