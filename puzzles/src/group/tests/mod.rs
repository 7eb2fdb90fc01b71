//! Tests of the solver as a whole, against models that share no code with it.

mod cubes;
mod definitions;
mod orders;
mod random;

use itertools::Itertools;

use super::{Group, Method, Puzzle, Solution, State};

fn named(name: &str) -> Puzzle {
    Puzzle::named(name).expect("a cube or a Twiddle").unwrap()
}

/// Solves, and checks that the moves and the steps each solve the state when read back as text.
#[track_caller]
fn solve(group: &mut Group, state: &State, method: Method) -> Solution {
    let solution = group.solve(state, method).unwrap();
    let steps = solution.steps.iter().map(|step| &step.alg).join(" ");
    for moves in [&solution.moves, &steps] {
        assert!(group.puzzle().after(state, moves).unwrap().is_solved(), "{moves}");
    }
    assert_eq!(solution.length, solution.moves.split_whitespace().count());
    solution
}
