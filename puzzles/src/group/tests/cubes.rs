//! NxNxN cubes.

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{named, solve, study, why_unsolvable};
use crate::cube2::{Face, Facelets};
use crate::group::{Method, StepKind};
use crate::model::{ErrorKind, FaceOrder};

fn solved_stickers(size: usize) -> Vec<char> {
    "URFDLB".chars().flat_map(|face| vec![face; size * size]).collect()
}

#[test]
fn the_smallest_cube_turns_like_the_register_machines() {
    let group = study(named("2x2x2"));
    let mut stickers = Facelets::solved();
    for (face, quarters) in Face::ALL.into_iter().cartesian_product(1..4) {
        stickers = stickers.turned(face, quarters).rotated(face.opposite(), 1);
        let state =
            group.puzzle().with_stickers(&stickers.to_string(), FaceOrder::default()).unwrap();
        let mut after = stickers;
        for token in solve(&group, &state, Method::Auto).moves.split_whitespace() {
            let face = Face::ALL.into_iter().find(|face| token.starts_with(face.letter())).unwrap();
            after = after.turned(
                face,
                ["", "2", "'"].iter().position(|&end| end == &token[1..]).unwrap() + 1,
            );
        }
        assert!(after.is_solved());
    }
}

#[test]
fn names_mean_what_the_notation_says() {
    let identities = [
        ("3x3x3", "x", "R M' L'"),
        ("3x3x3", "y", "U E' D'"),
        ("3x3x3", "z", "F S B'"),
        ("3x3x3", "2L 2D 2F", "M E S"),
        ("4x4x4", "Rw Rw 2Rw", "R' 2R'"),
        ("4x4x4", "r", "R 2R"),
        ("4x4x4", "M", "2L 2R'"),
        ("4x4x4", "3Uw", "y D"),
        ("5x5x5", "2-4r", "2R M' 2L'"),
        ("5x5x5", "[y: R]", "B"),
    ];
    for (name, left, right) in identities {
        let cube = named(name);
        assert!(cube.analyze(&format!("{left} ({right})'")).unwrap().1.is_empty(), "{left}");
        assert!(!cube.analyze(left).unwrap().1.is_empty());
    }
    for moves in ["5R", "0R", "3-2Rw", "Q"] {
        assert_eq!(named("4x4x4").analyze(moves).unwrap_err().kind(), ErrorKind::Notation);
    }
}

/// Every 3-cycle must also do just what its step says.
#[test]
fn random_cubes_are_solved_in_few_moves() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (name, most) in [("3x3x3", 70), ("4x4x4", 220), ("5x5x5", 340), ("7x7x7", 800)] {
        let group = study(named(name));
        let puzzle = group.puzzle();
        let state = puzzle.after(puzzle.start(), &(puzzle.scramble(rng) + " x y")).unwrap();
        let solution = solve(&group, &state, Method::Commutator);
        assert!(solution.length <= most, "{name}: {}", solution.length);
        for step in solution.steps.iter().filter(|step| step.kind == StepKind::ThreeCycle) {
            let cycles = group.puzzle().analyze(&step.alg).unwrap().1;
            assert_eq!(cycles.len(), 1, "{step:?}");
            assert_eq!(step.effect, format!("cycles {}", cycles[0].slots.join(" -> ")));
        }
    }
}

#[test]
fn a_nearly_solved_cube_gets_a_short_answer_however_it_is_held() {
    for (name, scramble, length) in [
        ("2x2x2", "R L'", 0),
        ("3x3x3", "x M", 1),
        ("3x3x3", "R U R' U'", 4),
        ("4x4x4", "y L D2", 2),
        ("4x4x4", "3Rw U", 2),
        ("3x3x3", "R L' U D' F B'", 3),
        ("3x3x3", "R U' F2 L D B'", 6),
        ("5x5x5", "Rw U F'", 3),
    ] {
        let group = study(named(name));
        let state = group.puzzle().read_line(scramble).unwrap();
        assert_eq!(solve(&group, &state, Method::Auto).length, length, "{scramble}");
    }
}

#[test]
fn each_label_is_true_when_its_step_ends_and_no_placing_is_undone() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let group = study(named("3x3x3"));
    let (puzzle, mut labels) = (group.puzzle().clone(), 0);
    for _ in 0..4 {
        let mut state = puzzle.read_line(&puzzle.scramble(rng)).unwrap();
        let steps = solve(&group, &state, Method::Commutator).steps;
        let opening = steps.iter().take_while(|step| !step.alg.contains('[')).collect_vec();
        for step in &opening {
            // This names the colours by the centres, wherever slices have taken those.
            state = puzzle.after(&state, &step.alg).unwrap();
            let named = step.effect.split_once("solves ").map_or("", |(_, slots)| slots);
            for name in named.split([' ', ',']).filter(|word| !["", "and"].contains(word)) {
                let cube = puzzle.cube().unwrap();
                let points = cube.layout.points_of(cube.slot_named(name).unwrap());
                assert_eq!(state.colours[points.clone()], state.goal[points], "{step:?}");
                labels += 1;
            }
        }
        let moves = opening.iter().flat_map(|step| step.alg.split(' '));
        assert!(moves.tuple_windows().all(|(a, b)| a[..1] != b[..1]), "{opening:?}");
    }
    assert!(labels > 20);
}

#[test]
fn broken_invariants_are_named() {
    let cases = [
        (3, &[(8, 9), (8, 20)][..], "the total twist of corners"),
        (3, &[(7, 19)], "a piece is flipped"),
        (3, &[(10, 19)], "two pieces are swapped"),
        (4, &[(15, 16), (15, 35)], "a piece is twisted"),
        (4, &[(13, 33)], "cannot reach a home"),
    ];
    for (size, swaps, words) in cases {
        let mut stickers = solved_stickers(size);
        swaps.iter().for_each(|&(a, b)| stickers.swap(a, b));
        let group = study(named(&[size; 3].iter().join("x")));
        let state =
            group.puzzle().with_stickers(&stickers.iter().join(""), FaceOrder::default()).unwrap();
        let error = why_unsolvable(&group, &state);
        assert!(error.contains(words), "{error}");
    }
}

/// A flipped pair of wings is an odd permutation, which only a slice's quarter turn can fix.
#[test]
fn the_parity_of_wings_takes_one_move() {
    let mut stickers = solved_stickers(4);
    stickers.swap(13, 33);
    stickers.swap(14, 34);
    let group = study(named("4x4x4"));
    let state =
        group.puzzle().with_stickers(&stickers.iter().join(""), FaceOrder::default()).unwrap();
    let first = solve(&group, &state, Method::Pure).steps.remove(0);
    assert_eq!((first.kind, first.length), (StepKind::Parity, 1));
    assert_eq!(first.effect, "fixes the parity of wings");
}
