//! One phase's states, pruned by its filters.

use super::filter::Filter;
use super::moves::{MoveSet, Moves};
use super::paths::Tree;
use super::phase::{Phase, Values};
use super::tables::{Size, Tables, radii};

pub struct PhaseTree<'a> {
    phase: &'a Phase,
    filters: &'a [Filter],
    /// No tables prune a node that has more moves left.
    greatest_radius: usize,
    /// A path that is at the goal with fewer moves left is dropped.
    shortest_detour: usize,
}

impl<'a> PhaseTree<'a> {
    pub fn phase1(tables: &'a Tables, shortest_detour: usize) -> Self {
        PhaseTree::new(tables, 0, shortest_detour)
    }

    /// At phase 2's goal the cube is solved, so no path goes on from there.
    pub fn phase2(tables: &'a Tables) -> Self {
        PhaseTree::new(tables, 1, usize::MAX)
    }

    fn new(tables: &'a Tables, phase: usize, shortest_detour: usize) -> Self {
        PhaseTree {
            phase: &tables.phases[phase],
            filters: &tables.filters[phase],
            greatest_radius: radii(tables.metric, Size::Large)[phase],
            shortest_detour,
        }
    }

    #[inline]
    pub fn may_arrive(&self, values: Values, left: usize) -> bool {
        self.filters.get(left).is_none_or(|filter| filter.may_hold(self.phase.hash(values)))
    }

    /// A lower bound on the distance to the goal. Above `most`, it may be less than the filters know.
    #[inline]
    pub fn lower_bound(&self, values: Values, most: usize) -> usize {
        let hash = self.phase.hash(values);
        let mut filters = self.filters.iter().take(most.saturating_add(1));
        filters.rposition(|filter| !filter.may_hold(hash)).map_or(0, |distance| distance + 1)
    }
}

impl Tree for PhaseTree<'_> {
    type Node = Values;

    #[inline(always)]
    fn moves(&self) -> &Moves {
        &self.phase.moves
    }

    #[inline(always)]
    fn after(&self, &values: &Values, index: usize) -> Values {
        self.phase.after(values)(index)
    }

    #[inline(always)]
    fn viable(&self, &values: &Values, moves: MoveSet, left: usize) -> MoveSet {
        match self.filters.get(left) {
            _ if self.is_goal(&values) && left + 1 < self.shortest_detour => 0,
            Some(filter) => {
                let after = self.phase.after(values);
                filter.select(moves, |index| self.phase.hash(after(index)))
            }
            None => moves,
        }
    }

    #[inline(always)]
    fn is_goal(&self, values: &Values) -> bool {
        *values == [0; 3]
    }

    #[inline(always)]
    fn weight(&self, left: usize) -> u64 {
        u64::from(left > self.greatest_radius)
    }
}
