//! Tests of the solver as a whole, against models that share no code with it.

mod cubes;
mod definitions;
mod orders;
mod random;
mod reach;

use itertools::Itertools;

use super::{Error, Group, Method, Solution};
use crate::model::{Puzzle, State};
use crate::watch::Watch;

fn named(name: &str) -> Puzzle {
    Puzzle::named(name).expect("a cube or a Twiddle").unwrap()
}

fn study(puzzle: Puzzle) -> Group {
    Group::new(puzzle, (&Watch::default()).into()).unwrap()
}

/// Why a state has no solution, which it must not have.
#[track_caller]
fn why_unsolvable(group: &Group, state: &State) -> String {
    match group.solve(state, Method::Auto, &Watch::default()) {
        Err(Error::Puzzle(error)) if error.is_unsolvable() => error.to_string(),
        other => panic!("{other:?}"),
    }
}

/// Solves, and checks that the moves and the steps each solve the state when read back as text.
#[track_caller]
fn solve(group: &Group, state: &State, method: Method) -> Solution {
    let solution = group.solve(state, method, &Watch::default()).unwrap();
    let steps = solution.steps.iter().map(|step| &step.alg).join(" ");
    for moves in [&solution.moves, &steps] {
        assert!(group.puzzle().after(state, moves).unwrap().is_solved(), "{moves}");
    }
    assert_eq!(solution.length, solution.moves.split_whitespace().count());
    solution
}
