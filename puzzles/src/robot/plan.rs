//! What a robot does to solve one cube, and the check that it does.

use std::time::Duration;

use itertools::Itertools;

use super::machine::{Action, Robot};
use crate::model::Puzzle;
use crate::model::cube::hold::ROTATIONS;

/// What a robot does to solve one cube.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The actions, in order.
    pub actions: Vec<Action>,
}

impl Plan {
    /// The sum of the actions' times.
    pub fn time(&self) -> Duration {
        self.actions.iter().map(|action| action.time).sum()
    }

    /// The actions' effects in order, in the robot's frame.
    pub fn moves(&self) -> String {
        self.actions.iter().map(|action| &action.moves).filter(|moves| !moves.is_empty()).join(" ")
    }
}

/// Runs a plan by its actions' names on the state machine, and their moves on the stickers of
/// `cube`. Gives the rotation after which it has done just what `solution` does, if there is one.
pub fn replay(plan: &Plan, robot: &Robot, cube: &Puzzle, solution: &str) -> Option<&'static str> {
    let done = robot.run(plan.actions.iter().map(|action| action.name.as_str())).ok()?;
    let is_as_planned = done.into_iter().eq(&plan.actions);
    let left = cube.perm(&format!("{} {solution}", cube.undoing(&plan.moves()).ok()?)).ok()?;
    ROTATIONS
        .into_iter()
        .find(|rotation| is_as_planned && cube.perm(rotation).as_ref() == Ok(&left))
}
