//! The cheapest way to a target from every state.

use std::time::Duration;

use itertools::Itertools;

use super::coordinates::{Point, TRANSITIONS};
use super::flood::{Entry, flood};
use super::{Cost, Rules, Target};
use crate::cube2::{Cube, STATES, TWISTS, Turn};
use crate::watch::{Stopped, Watch};

/// For every state, the cost of reaching a target and the turn to start with. It takes 15 MB.
pub struct CostTable {
    entries: Vec<u32>,
}

impl CostTable {
    /// Its size.
    pub const BYTES: usize = STATES * size_of::<u32>();
    /// Roughly how long it takes to make, if no turn has a price of its own.
    pub const TIME: Duration = Duration::from_millis(500);

    /// Searches backward from the target through all states.
    pub fn new(rules: &Rules, target: &Target) -> CostTable {
        CostTable::watched(rules, target, &Watch::default()).expect("nothing stops it")
    }

    /// The same, unless `watch` stops it. Prices that lie far apart make it take seconds.
    pub fn watched(rules: &Rules, target: &Target, watch: &Watch) -> Result<CostTable, Stopped> {
        let turns = rules.turns().map(|(turn, cost)| (turn, cost.0));
        Ok(CostTable { entries: flood(&turns.collect_vec(), target, watch)? })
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

    /// The states from which the target can be reached, or only those at this `cost`.
    pub fn states(&self, cost: Option<Cost>) -> Vec<Cube> {
        let fits = |entry: &u32| entry.cost().is_some_and(|own| cost.is_none_or(|it| it.0 == own));
        let indices = self.entries.iter().positions(fits);
        indices.map(|index| Cube::from_ranks(index / TWISTS, index % TWISTS)).collect()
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
