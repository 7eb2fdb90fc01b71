//! The named goals, against published counts and against stickers.

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{all, census, cut, listed, named, solve};
use crate::group::Reach;
use crate::model::cube::hold::FACE_LETTERS;
use crate::model::{Goal, Puzzle};
use crate::solve::{GeneralSolver, GoalColour, Grip, Request};
use crate::watch::Watch;

fn aimed(goal: Goal) -> Puzzle {
    named("3x3x3").with_goal(goal).unwrap()
}

fn reach(puzzle: &Puzzle) -> Reach {
    Reach::new(puzzle, (&Watch::default()).into()).unwrap()
}

#[test]
fn goals_have_their_known_counts() {
    let counts = census(aimed(Goal::Eo), Request::default()).unwrap();
    assert_eq!(counts, [1, 2, 25, 202, 620, 900, 285, 13]);
    // The whole cube's states, over those that a goal leaves open.
    let whole = 43_252_003_274_489_856_000_u128;
    let known = [
        (Goal::EoLine, 270_336),
        (Goal::EoCross, 12 * 11 * 10 * 9 * 2048),
        (Goal::XCross, 72_990_720),
        (Goal::FirstBlock, 24 * 22 * 20 * 24 * 21),
        (Goal::F2l, whole / 62_208),
        (Goal::Oll, whole / 288),
    ];
    for (goal, count) in known {
        assert_eq!(reach(&aimed(goal)).count(), count.into(), "{goal:?}");
    }
}

#[test]
fn each_goal_keeps_just_its_own_pieces() {
    let (sune, u_perm) = ("R U R' U R U2 R'", "R2 U R U R' U' R' U' R' U R'");
    let known = [
        (Goal::XCross, "L U L' B U B'", "R U R'"),
        (Goal::F2l, sune, "L U L'"),
        (Goal::Oll, u_perm, sune),
        (Goal::Eo, "R U L D F2 B2", "B"),
        (Goal::EoLine, "R U L", "F2"),
        (Goal::EoCross, "R U R'", "F U F'"),
        (Goal::FirstBlock, "R U R2 U'", "D"),
    ];
    for (goal, kept, broken) in known {
        let is_met = |moves| aimed(goal).is_solved(&aimed(goal).read_line(moves).unwrap());
        assert_eq!((is_met(kept), is_met(broken)), (true, false), "{goal:?}");
    }
}

#[test]
fn the_first_block_leaves_the_middle_slice_free() {
    let whole = reach(&cut("3x3x3", "U R M F B D").with_goal(Goal::FirstBlock).unwrap());
    assert_eq!(whole.count(), (24_u32 * 22 * 20 * 24 * 21).into());
}

#[test]
fn a_goal_is_built_on_any_colour_in_any_moves() {
    let (watch, cube) = (Watch::default(), named("3x3x3"));
    for moves in ["URFDLB", "U R F M E S Rw d"] {
        let puzzle = cut("3x3x3", moves).with_goal(Goal::XCross).unwrap();
        let solver = GeneralSolver::new(puzzle.clone(), Request::default()).unwrap();
        for grip in Grip::all(Goal::XCross, GoalColour::Any, FACE_LETTERS).unwrap() {
            let rotation = grip.rotation().to_owned();
            let scramble = if moves == "URFDLB" { "R F U'" } else { "M S' Rw E2 d" };
            let undone = cube.undoing(&rotation).unwrap();
            let state = puzzle.read_line(&format!("{rotation} {scramble} {undone}")).unwrap();
            let best = solver.solve_in(&state, &[grip], None, &watch).unwrap().best;
            let effect = |moves: String| cube.perm(&moves).unwrap();
            assert_eq!(effect(format!("{} {rotation}", best.moves())), effect(best.to_string()));
            assert!(puzzle.is_solved(&puzzle.after(&state, &best.to_string()).unwrap()), "{best}");
        }
    }
}

#[test]
fn the_best_colour_and_slot_are_chosen() {
    let best = |goal, colour, scramble| {
        let (puzzle, grips) = (aimed(goal), Grip::all(goal, colour, FACE_LETTERS).unwrap());
        let (state, solver) =
            (puzzle.read_line(scramble), GeneralSolver::new(puzzle, Request::default()));
        let answer = solver.unwrap().solve_in(&state.unwrap(), &grips, None, &Watch::default());
        let best = answer.unwrap().best;
        (best.colour().unwrap().name(), best.to_string(), best.moves().to_owned())
    };
    assert_eq!(
        best(Goal::Cross, GoalColour::White, "R U"),
        ("white", "z2 D' L'".into(), "U' R'".into())
    );
    assert_eq!(best(Goal::Cross, GoalColour::Yellow, "R U"), ("yellow", "R'".into(), "R'".into()));
    assert_eq!(best(Goal::Cross, GoalColour::Any, "R"), ("orange", "z'".into(), "".into()));
    assert_eq!(best(Goal::XCross, GoalColour::Yellow, "R U R'").2, "");
    assert_eq!(best(Goal::CrossAndPair, GoalColour::Yellow, "R U R'").2, "R U' R'");
}

#[test]
fn an_algorithm_is_listed_once_whatever_the_turns_around_it() {
    let puzzle = cut("3x3x3", "RU").with_goal(Goal::Oll).unwrap();
    // This case looks the same after U2.
    let answer = solve(&puzzle, Request { auf: true, ..all(0) }, "R U R' U R U' R' U R U2 R'");
    let algorithms = listed(&answer.unwrap());
    let bare = |moves: &String| moves.split(' ').filter(|name| !name.starts_with('(')).join(" ");
    assert!(algorithms.len() > 1 && algorithms.iter().map(bare).all_unique(), "{algorithms:?}");
}

#[test]
fn training_cases_meet_the_goal_and_are_otherwise_uniform() {
    let (rng, watch) = (&mut ChaCha8Rng::seed_from_u64(1), Watch::default());
    // The 288 permutations of the last layer, and the 12 of its edges that R and U give, turned 4 ways.
    for (moves, cases) in [("URFDLB", 288), ("RU", 48)] {
        let (cube, oll) = (cut("3x3x3", moves), aimed(Goal::Oll));
        let reach = reach(&cube);
        let states = (0..12 * cases).map(|_| reach.random_meeting(&oll, rng, &watch).unwrap());
        let counts =
            states.inspect(|state| assert!(oll.is_solved(state))).counts_by(|it| it.colours);
        assert!(counts.len() == cases && counts.values().all(|&count| count < 30), "{moves}");
    }
    let whole = reach(&named("3x3x3"));
    for goal in Goal::ALL.into_iter().filter(|goal| !goal.is_in_any_colour()) {
        let state = whole.random_meeting(&aimed(goal), rng, &watch).unwrap();
        assert!(aimed(goal).is_solved(&state) && named("3x3x3").cubies(&state).is_ok(), "{goal:?}");
    }
}
