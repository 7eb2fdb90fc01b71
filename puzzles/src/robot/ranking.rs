//! The quickest of many solutions of one cube.

use std::time::Duration;

use super::motion::Step;
use super::plan::Plan;
use super::planner::{Planner, Trellis};
use super::routes::Cost;
use crate::cube3::FaceTurn;

/// Is shown solutions, and keeps the one that the robot makes soonest.
pub struct Ranking<'a> {
    pub(super) planner: &'a Planner,
    pub(super) trellis: Trellis,
    steps: Vec<Step>,
    best: Vec<Step>,
    /// What the best costs. It is the most that there is until one is found.
    pub(super) bound: Cost,
}

impl<'a> Ranking<'a> {
    /// A ranking with no solution yet.
    pub fn new(planner: &'a Planner) -> Ranking<'a> {
        let (trellis, steps, best) = Default::default();
        Ranking { planner, trellis, steps, best, bound: Cost::MAX }
    }

    /// Plans one more solution, and says whether it is the quickest so far. A 2x2x2's solution
    /// turns only U, R and F.
    pub fn offer(&mut self, turns: &[FaceTurn]) -> bool {
        self.steps.clear();
        for turn in turns {
            Step::of(turn.face(), turn.quarters()).push_onto(&mut self.steps);
        }
        let Some(cost) = self.planner.cost(&self.steps, self.bound, &mut self.trellis) else {
            return false;
        };
        self.bound = cost;
        self.best.clone_from(&self.steps);
        true
    }

    /// The time of the quickest plan so far.
    pub fn time(&self) -> Option<Duration> {
        (self.bound < Cost::MAX).then(|| Duration::from_nanos(self.bound))
    }

    /// The solution that the quickest plan makes.
    pub fn turns(&self) -> Vec<FaceTurn> {
        self.best.iter().flat_map(|step| step.turns()).collect()
    }

    /// The quickest plan, unless the robot can make none of the solutions.
    pub fn plan(&mut self) -> Option<Plan> {
        self.time()?;
        self.planner.plan(&self.best, &mut self.trellis)
    }
}
