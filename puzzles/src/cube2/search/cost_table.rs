//! The cheapest way to a target from every state.

use itertools::Itertools;

use super::coordinates::{Point, TRANSITIONS};
use super::flood::{Entry, flood};
use super::{Cost, Rules, Target};
use crate::cube2::{Cube, Turn};

/// For every state, the cost of reaching a target and the turn to start with. It takes 15 MB.
pub struct CostTable {
    entries: Vec<u32>,
}

impl CostTable {
    /// Searches backward from the target through all states.
    pub fn new(rules: &Rules, target: &Target) -> CostTable {
        let turns = rules.turns().map(|(turn, cost)| (turn, cost.0));
        let entries = flood(&turns.collect_vec(), target);
        CostTable { entries }
    }

    /// The least that it costs to reach the target, if the rules allow that at all.
    pub fn cost(&self, cube: &Cube) -> Option<Cost> {
        self.entries[Point::of(cube).index()].cost().map(Cost)
    }

    /// A cheapest way to the target. It never turns a face twice running.
    pub fn solve(&self, cube: &Cube) -> Option<Vec<Turn>> {
        self.cost(cube)?;
        let mut point = Point::of(cube);
        let mut turns: Vec<Turn> = Vec::new();
        while let Some(turn) = self.entries[point.index()].turn() {
            point = TRANSITIONS.turned(point, turn);
            let same_face = turns.pop_if(|last| last.face() == turn.face());
            let quarters = turn.quarters() + same_face.map_or(0, Turn::quarters);
            turns.extend(Turn::new(turn.face(), quarters));
        }
        Some(turns)
    }

    /// How many states lie at each whole number of moves from the target.
    pub fn census(&self) -> Vec<usize> {
        let mut counts = Vec::new();
        for cost in self.entries.iter().filter_map(|entry| entry.cost()) {
            let distance = (cost / Cost::ONE_MOVE.0) as usize;
            counts.resize(counts.len().max(distance + 1), 0);
            counts[distance] += 1;
        }
        counts
    }
}
