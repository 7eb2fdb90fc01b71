//! Limits on time and memory, and the best answer so far.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use itertools::Itertools;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{all, cut, defined, listed, named, solve};
use crate::group::Error;
use crate::model::{Metric, Puzzle, State};
use crate::solve::{Answer, GeneralSolver, Request, undo_scramble};
use crate::watch::{Event, Stopped, Watch};

const MEGABYTE: usize = 1 << 20;

/// Random cycles of 60 pieces, called `Aa`, `Ab` and so on.
fn shuffles(count: u8) -> Puzzle {
    let (mut rng, mut order) = (ChaCha8Rng::seed_from_u64(0), (1..=60).collect_vec());
    let moves = (0..count).map(|index| {
        order.shuffle(&mut rng);
        let name = [b'A' + index / 26, b'a' + index % 26].map(char::from);
        let sources =
            order.iter().circular_tuple_windows::<(_, _)>().sorted().map(|(_, from)| from);
        (String::from_iter(name), sources.format(" ").to_string())
    });
    let moves = moves.collect_vec();
    defined(60, &moves.iter().map(|(name, it)| (&**name, &**it)).collect_vec(), "")
}

/// The state of a scramble, with no memory of that.
fn anonymous(puzzle: &Puzzle, scramble: &str) -> State {
    State { scramble: None, ..puzzle.read_line(scramble).unwrap() }
}

/// Solves with a watch that is cancelled when a task with this label begins.
fn cancelled_at(
    label: &'static str,
    solver: &GeneralSolver,
    state: &State,
) -> Result<Answer, Error> {
    let switch = Arc::new(OnceLock::<Watch>::new());
    let watch = Watch::new({
        let switch = switch.clone();
        move |event| {
            if matches!(event, Event::Step { label: step, .. } if step.starts_with(label)) {
                switch.wait().cancel();
            }
        }
    });
    switch.set(watch.clone()).unwrap();
    solver.solve(state, &watch)
}

#[test]
fn an_answer_of_15000_moves_needs_no_deep_stack() {
    let mut sources = (1..=41).collect_vec();
    [0, 2, 5, 10, 17, 28, 41].windows(2).for_each(|ends| sources[ends[0]..ends[1]].rotate_left(1));
    let dial = defined(41, &[("A", &sources.iter().join(" "))], "");
    for request in [Request::default(), all(1)] {
        let answer = solve(&dial, request, "A15000").unwrap();
        assert_eq!((answer.best.length(), answer.optimal), (15_000, true));
    }
}

#[test]
fn many_moves_fit_in_little_memory_or_are_refused_with_what_they_need() {
    let (puzzle, within) =
        (shuffles(255), |n| Request { memory: n * MEGABYTE, ..Request::default() });
    assert_eq!(listed(&solve(&puzzle, within(50), "Aa").unwrap()), ["Aa'"]);
    let refusal = solve(&puzzle, Request { optimal: true, ..within(1) }, "Aa").unwrap_err();
    assert!(refusal.to_string().contains("the limit is 1 MB; set memory to"), "{refusal}");

    let cube = named("21x21x21");
    let solver = GeneralSolver::new(cube.clone(), within(20)).unwrap();
    let answer = solver.solve(&anonymous(&cube, "R U F"), &Watch::default()).unwrap();
    assert_eq!((answer.best.moves(), answer.optimal), ("F' U' R'", true));
}

#[test]
fn the_group_solver_refuses_what_would_not_fit() {
    let (cube, far) = (named("4x4x4"), "Rw U2 F' 2L D Bw2 R' Uw F2 L");
    let solver =
        GeneralSolver::new(cube.clone(), Request { memory: MEGABYTE, ..Request::default() })
            .unwrap();
    let refusal = solver.solve(&anonymous(&cube, far), &Watch::default()).unwrap_err();
    assert!(refusal.to_string().contains("set memory to"), "{refusal}");
    assert!(solver.solve(&cube.read_line(far).unwrap(), &Watch::default()).unwrap().from_scramble);
}

#[test]
fn the_time_limit_covers_set_up_and_fallback() {
    let (puzzle, scramble) = (shuffles(26), "Aa Ab Ac Ad Ae Af");
    let hasty = Request { time_limit: Some(Duration::ZERO), ..Request::default() };
    let solver = GeneralSolver::new(puzzle.clone(), hasty).unwrap();
    let refusal = solver.solve(&anonymous(&puzzle, scramble), &Watch::default()).unwrap_err();
    assert!(refusal.to_string().contains("within the time limit"), "{refusal}");

    let answer = solve(&puzzle, hasty, scramble).unwrap();
    assert_eq!((answer.best.length(), answer.from_scramble, answer.incomplete), (6, true, false));
    for request in [Request { optimal: true, ..hasty }, Request { max_length: Some(5), ..hasty }] {
        let answer = solve(&puzzle, request, scramble).unwrap();
        assert_eq!((answer.best.length(), answer.optimal, answer.incomplete), (6, false, true));
    }
}

#[test]
fn the_search_time_ends_a_search_that_has_not_met_its_request() {
    let (puzzle, scramble) = (named("4x4x4"), "Rw U F' D2 L B2 Uw R'");
    let search_time = Some(Duration::ZERO);
    let request =
        Request { optimal: true, search_time, memory: 16 * MEGABYTE, ..Request::default() };
    let answer = solve(&puzzle, request, scramble).unwrap();
    assert_eq!((answer.best.length(), answer.optimal, answer.incomplete), (8, false, true));
}

#[test]
fn a_cancelled_search_gives_the_best_so_far() {
    let puzzle = cut("3x3x3", "RUFL");
    let state = anonymous(&puzzle, &"R U F' L2 U' R2 F L' U ".repeat(3));
    let solver =
        GeneralSolver::new(puzzle.clone(), Request { memory: 64 * MEGABYTE, ..all(0) }).unwrap();
    assert_eq!(
        cancelled_at("looking for commutators", &solver, &state),
        Err(Stopped::Cancelled.into())
    );
    let answer = cancelled_at("searching at depth 14", &solver, &state).unwrap();
    assert!(answer.incomplete && !answer.optimal);
    assert!(puzzle.is_solved(&puzzle.after(&state, answer.best.moves()).unwrap()));
}

#[test]
fn a_list_that_is_cut_short_keeps_what_it_has() {
    let (puzzle, sune) = (named("3x3x3"), "R U2 R' U' R U' R'");
    let solver =
        GeneralSolver::new(puzzle.clone(), Request { memory: 16 * MEGABYTE, ..all(10) }).unwrap();
    let answer = cancelled_at("searching at depth", &solver, &anonymous(&puzzle, sune)).unwrap();
    assert!(answer.incomplete && answer.optimal && !answer.others.is_empty());
    assert_eq!(answer.best.moves(), "R U R' U R U2 R'");
}

#[test]
fn a_scramble_is_undone_in_the_allowed_moves() {
    let undone = |puzzle: Puzzle, request, scramble| {
        let state = puzzle.read_line(scramble).unwrap();
        let best = undo_scramble(&puzzle, &state, &request)?.best;
        assert!(puzzle.is_solved(&puzzle.after(&state, best.moves()).unwrap()), "{scramble}");
        Some(format!("{best}: {}", best.length()))
    };
    let plain = Request::default();
    let (free, quarters) =
        (Request { auf: true, ..plain }, Request { metric: Metric::QuarterTurns, ..plain });
    let known = [
        (named("3x3x3"), plain, "R L R U U' F F", "F2 R2 L': 3"),
        (named("3x3x3"), quarters, "R2 U3", "U R2: 3"),
        (named("3x3x3"), free, "D U R U2 D", "(U2) D' R' D' (U'): 3"),
        (named("3x3x3"), plain, "R y U x F", "F' B' U': 3"),
        (named("3x3x3"), plain, "r U", "U' L': 2"),
        (named("2x2x2"), plain, "L U", "U' R': 2"),
        (named("4x4x4"), plain, "Rw 2U2 Bw'", "Bw 2U2 Rw': 3"),
        (named("21x21x21"), plain, "Rw U", "U' R' 2R': 3"),
        (cut("3x3x3", "R2,U"), plain, "R2 U R2'", "R2 U' R2: 3"),
        (named("pyraminx"), plain, "U u U", "U u': 2"),
        (named("3x3n2"), plain, "M0,0,1 M0,0,1 M0,0,1", "M0,0,1: 1"),
    ];
    for (puzzle, request, scramble, expected) in known {
        assert_eq!(undone(puzzle, request, scramble).as_deref(), Some(expected), "{scramble}");
    }
    assert_eq!(undone(cut("3x3x3", "RU"), plain, "R F"), None);
    assert_eq!(undone(named("3x3x3"), Request { max_length: Some(1), ..plain }, "R F"), None);
    for size in 2..=5 {
        let scramble = match size {
            2 => "x R' y2 L z' D F2 B x' y R",
            _ => "x Rw' y2 L z' Dw F2 Bw x' y R",
        };
        assert!(undone(named(&format!("{size}x{size}")), plain, scramble).is_some());
    }
}

#[test]
fn no_answer_is_longer_than_the_scramble_and_more_are_distinct() {
    let (cube, far) = (named("4x4x4"), "Rw U F' D2 L B2 Uw R'");
    let request = Request { solutions: 3, memory: 64 * MEGABYTE, ..Request::default() };
    let answer = solve(&cube, request, far).unwrap();
    assert_eq!((answer.best.length(), answer.from_scramble, answer.optimal), (8, true, false));
    assert_eq!(listed(&answer).iter().unique().count(), 3);

    let few =
        |scramble| solve(&named("skewb"), Request { solutions: 20, ..request }, scramble).unwrap();
    let answer = few("R U L'");
    assert_eq!(
        (answer.best.moves(), answer.from_scramble, answer.optimal),
        ("L U' R'", false, true)
    );
    assert_eq!(listed(&answer).iter().unique().count(), 20);
    assert!(answer.solutions().is_sorted_by_key(|solution| solution.length()));
    assert_eq!(listed(&few("R R'")), [""]);
}

#[test]
fn free_turns_hold_whichever_search_answers() {
    let puzzle = cut("3x3x3", "RUD");
    let request = Request { auf: true, memory: 16 * MEGABYTE, ..Request::default() };
    let state = anonymous(&puzzle, &"U R D2 R' U2 D R2 U' R D' R2 U ".repeat(3));
    let best =
        GeneralSolver::new(puzzle, request).unwrap().solve(&state, &Watch::default()).unwrap().best;
    let counted = best.to_string().split(' ').filter(|name| !name.starts_with('(')).join(" ");
    assert_eq!(counted.split(' ').count(), best.length());
    assert!(!counted.starts_with('U') && !counted.trim_end_matches(['2', '\'']).ends_with('U'));
}

#[test]
fn a_last_layer_case_in_three_faces_gets_its_optimum_unasked() {
    let scramble = "R' U' F' R U R' U' R' F R2 U' R' U' R U R' U R";
    let free = Request { auf: true, ..Request::default() };
    let answer = solve(&cut("3x3x3", "RUD"), free, scramble).unwrap();
    assert_eq!((answer.best.length(), answer.optimal), (17, true));
}
