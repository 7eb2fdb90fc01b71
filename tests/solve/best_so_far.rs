//! A search always has a best answer so far, and is never worse than it need be.

use itertools::Itertools;
use permafrost::solve::{Options, Search};
use permafrost::{Device, Puzzle, Settings, Solver, Watch};
use serde_json::Value;

use super::support::{record, run};
use super::{played, text};

const FAR: &str = "D2 F' R U2 B L' D F2 R' B2 U L2 F D' R2 B' U' L F2 D R' U2 B";

fn length(answer: &Value) -> u64 {
    answer["length"].as_u64().unwrap()
}

#[test]
fn no_answer_is_longer_than_its_scramble_undone() {
    for (size, scramble, most) in [
        (3, "R' U F2 D B' L2 U' R F D2 L'", 11),
        (3, "R' U F2 D B' L2 U' R F D2 L' B U U2 F R2 R2", 14),
        (4, "Rw U F' D2 L B2 Uw R'", 8),
    ] {
        let answer = record(&["solve", &format!("{size}x{size}x{size}"), scramble]);
        assert!(played(size, scramble, &answer).is_solved() && length(&answer) <= most, "{answer}");
        assert!(size == 3 || answer["from_scramble"] == true, "{answer}");
    }
    // The search wins a tie.
    assert_eq!(record(&["solve", "3x3x3", "R U"]).get("from_scramble"), None);
    let axial =
        record(&["solve", "3x3x3", "R L U D F B R L' U2 D F B' R2 L U D'", "--metric=axial"]);
    assert!(length(&axial) <= 8, "{axial}");
}

#[test]
fn more_moves_never_give_a_longer_answer() {
    let solve =
        |scramble, moves| record(&["solve", "3x3x3", scramble, "--memory=16", "--moves", moves]);
    for (fewer, more) in [("RLFBD", "R,L,F,B,D,U2"), ("URFDLB", "URFDLBMES")] {
        let (plain, wider) = (solve(FAR, fewer), solve(FAR, more));
        assert!(played(3, FAR, &wider).is_solved() && length(&wider) <= length(&plain), "{wider}");
    }
    let near = solve("R2 L2 U2 D2", "URFDLBMES");
    assert!(length(&near) == 2 && near["optimal"] == true, "{near}");
}

#[test]
fn a_search_that_is_cut_short_prints_what_it_has() {
    for asked in [&["--all"][..], &["--max-length=15"], &["--optimal", "--auf"]] {
        let ran = run(&[&["solve", "3x3x3", FAR, "--json", "--time-limit=0.2"], asked].concat());
        ran.assert_failure(1, "within the time limit");
        let [answer] = &ran.records()[..] else { panic!("{ran:?}") };
        assert!(answer["incomplete"] == true && played(3, FAR, answer).is_solved(), "{answer}");
    }
}

#[test]
fn a_cancelled_search_gives_its_best_so_far() {
    let mut options = Options::default();
    (options.optimal, options.auf) = (true, true);
    let mut search = Search::new(&"3x3x3".parse().unwrap(), options).unwrap();
    let [near, far] = ["R", FAR].map(|scramble| search.state(scramble).unwrap());
    let watch = Watch::default();
    let mut solver = Solver::new(Settings::new(Device::Cpu).watch(watch.clone()));
    // The first cube makes the tables.
    solver.solve(&mut search, near).unwrap();
    watch.cancel();
    let answer = solver.solve(&mut search, far).unwrap().solution;
    assert!(answer.incomplete && !answer.optimal && search.options().shortfall(&answer).is_some());
}

#[test]
fn search_time_ends_early_with_a_proof() {
    let near = record(&["solve", "3x3x3", "R U F' L", "--search-time=3600", "--memory=16"]);
    assert!(length(&near) == 4 && near["optimal"] == true);
    let far = record(&["solve", "3x3x3", FAR, "--search-time=0.05"]);
    assert!(played(3, FAR, &far).is_solved() && far.get("incomplete").is_none(), "{far}");
}

#[test]
fn solutions_are_distinct_as_a_list_and_as_an_iterator() {
    for (name, scramble, count) in
        [("3x3x3", FAR, 3), ("2x2x2", "R U F'", 20), ("skewb", "R U L' B", 20)]
    {
        let puzzle: Puzzle = name.parse().unwrap();
        let solves =
            |moves: &str| puzzle.state(&format!("{scramble} {moves}")).unwrap().is_solved();
        let answer = record(&["solve", name, scramble, "--solutions", &count.to_string()]);
        let listed = answer["solutions"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        assert_eq!(
            listed.clone().unique().filter(|moves| solves(moves)).count(),
            count,
            "{answer}"
        );
        assert!(listed.clone().is_sorted_by_key(|moves| moves.split(' ').count()));
        assert_eq!(answer["solutions"][0], text(&answer, "moves"));

        let search = Search::new(&puzzle, Options::default()).unwrap();
        let start = search.state(scramble).unwrap();
        let found = search.solutions(&start, &Watch::default()).unwrap().take(count);
        let moves = found.map(|solution| solution.unwrap().moves().to_owned());
        assert_eq!(moves.unique().filter(|moves| solves(moves)).count(), count);
    }
}

#[test]
fn outer_u_turns_are_free_whichever_search_answers() {
    let f_permutation = "R' U' F' R U R' U' R' F R2 U' R' U' R U R' U R";
    for moves in ["RUD", "RUDFL"] {
        let args = ["solve", "3x3x3", f_permutation, "--auf", "--memory=16", "--moves", moves];
        let answer = record(&args);
        let turns = text(&answer, "moves").split(' ').collect_vec();
        let free = [turns[0], turns[turns.len() - 1]].into_iter().filter(|it| it.starts_with('U'));
        assert_eq!(length(&answer) as usize, turns.len() - free.count(), "{answer}");
        assert!(played(3, f_permutation, &answer).is_solved());
    }
}
