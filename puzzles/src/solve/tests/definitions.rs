//! What a definition's names and rules mean for its answers.

use itertools::Itertools;

use super::{all, census, defined, listed, quarter_turns, solve};
use crate::model::{Metric, Puzzle};
use crate::solve::Request;

fn moves(puzzle: &Puzzle, request: Request, scramble: &str) -> (String, usize) {
    let best = solve(puzzle, request, scramble).unwrap().best;
    (best.moves().into(), best.length())
}

fn all_in_quarter_turns() -> Request {
    Request { metric: Metric::QuarterTurns, ..all(0) }
}

#[test]
fn a_move_is_a_rotation_only_if_it_maps_the_others_onto_moves() {
    let rings = defined(7, &[("x", "2 3 4 1 5 6 7"), ("b", "1 2 3 5 6 7 4")], "");
    assert_eq!(moves(&rings, Request::default(), "x b").0, "b' x'");
    assert_eq!(census(rings.clone(), Request::default()).unwrap().iter().sum::<usize>(), 5040);
    assert_eq!(rings.rotation_notice(), None);

    let names = |puzzle: &Puzzle| puzzle.generators().iter().map(|g| &g.name).join(" ");
    let swaps = [("A", "2 1 3 4"), ("B", "1 3 2 4"), ("C", "1 2 4 3")];
    let row = |more: &[_]| defined(4, &[&swaps[..], more].concat(), "");
    let mirrored = row(&[("y", "4 3 2 1")]);
    assert_eq!(names(&mirrored), "A B C");
    assert!(mirrored.rotation_notice().unwrap().text.starts_with("y is a rotation"));
    assert_eq!(moves(&mirrored, Request::default(), "y A y").0, "C");
    // This x is a move, and y does not map it onto one.
    assert_eq!(names(&row(&[("x", "3 2 1 4"), ("y", "4 3 2 1")])), "A B C x y");
    assert_eq!(names(&row(&[("Fv", "2 3 4 1")])), "A B C Fv");
    // Neither a puzzle's only moves are rotations, nor a move with pieces of its own.
    assert_eq!(names(&defined(3, &[("x", "2 1 3"), ("y", "1 3 2")], "")), "x y");
    assert_eq!(names(&defined(4, &[("A", "2 1 3 4"), ("z", "1 2 4 3")], "")), "A z");
}

#[test]
fn under_illegal_states_both_ways_round_a_move_count() {
    let dial = |illegal| defined(4, &[("R", "2 3 4 1")], illegal);
    assert_eq!(moves(&dial("Illegal P 1 4"), quarter_turns(), "R R"), ("R' R'".into(), 2));
    assert_eq!(moves(&dial("Illegal P 1 2"), quarter_turns(), "R' R'"), ("R R".into(), 2));
    assert_eq!(census(dial("Illegal P 1 2"), quarter_turns()).unwrap(), [1, 1, 1]);

    let beads = defined(7, &[("U", "6 2 3 5 1 4 7"), ("R", "1 7 3 2 5 6 4")], "Illegal P 5 4");
    assert_eq!(moves(&beads, quarter_turns(), "U U"), ("U' U'".into(), 2));
    assert_eq!(moves(&beads, quarter_turns(), "U U R").1, 3);
}

#[test]
fn a_power_with_a_name_of_its_own_counts_one() {
    let named = [("A", "2 3 4 5 6 1"), ("flip", "4 5 6 1 2 3"), ("hop", "3 4 5 6 1 2")];
    for order in named.into_iter().permutations(3) {
        let dial = defined(6, &order, "");
        let only = |names| dial.restricted(names).unwrap();
        assert_eq!(listed(&solve(&dial, all_in_quarter_turns(), "A3").unwrap()), ["flip"]);
        assert_eq!(listed(&solve(&dial, all(0), "flip").unwrap()), ["A3"]);
        assert_eq!(moves(&dial, quarter_turns(), "A2"), ("hop'".into(), 1));
        assert_eq!(moves(&only("flip"), Request::default(), "flip"), ("flip".into(), 1));
        assert_eq!(moves(&only("flip,A"), quarter_turns(), "A3"), ("flip".into(), 1));
        assert_eq!(moves(&only("A"), quarter_turns(), "flip"), ("A3".into(), 3));
    }
}

#[test]
fn a_move_that_is_spelt_as_a_power_is_one() {
    for order in
        [("R2", "3 4 1 2"), ("R", "2 3 4 1"), ("R'", "4 1 2 3")].into_iter().permutations(3)
    {
        let dial = defined(4, &order, "");
        assert_eq!(moves(&dial, quarter_turns(), "R R"), ("R2".into(), 2));
        assert_eq!(listed(&solve(&dial, all(0), "R2").unwrap()), ["R2"]);
        assert!(solve(&dial.restricted("R2").unwrap(), quarter_turns(), "R2").is_err());
    }
    let cube = super::cut("3x3x3", "R2,R,U");
    assert_eq!(listed(&solve(&cube, all_in_quarter_turns(), "R2").unwrap()), ["R2"]);
}

#[test]
fn a_negative_twist_is_read_modulo_the_orientations() {
    let clock = r#"{"orbits": [{"orbitName": "D", "numPieces": 2, "numOrientations": 12}],
        "defaultPattern": {}, "moves": {
            "A": {"D": {"permutation": [0, 1], "orientationDelta": [1, -1]}},
            "B": {"D": {"permutation": [0, 1], "orientationDelta": [-22, 10]}}}}"#;
    let clock = Puzzle::defined_by(clock).unwrap();
    assert_eq!(clock.read_line("A2"), clock.read_line("B"));
    assert_eq!(census(clock, Request::default()).unwrap(), [1, 11]);
}
