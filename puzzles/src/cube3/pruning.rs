//! A phase's pruning tables: a filter for each distance from its goal, up to a radius.

use super::filter::{Batch, Filter, Lookups};
use super::phase::{Phase, Unreduced, Values, hash};

/// The first filters hold states as they are, and the others hold them reduced by symmetry.
pub struct PruningTable {
    pub filters: Vec<Filter>,
    /// The number of the first kind.
    pub unreduced: usize,
}

impl PruningTable {
    /// The key under which the filter for a distance holds a state.
    #[inline(always)]
    pub fn key(&self, phase: &impl Phase, values: Values, distance: usize) -> u64 {
        if distance < self.unreduced { hash(values) } else { phase.hash(values) }
    }

    /// Whether the state may be within so many moves of the goal.
    #[inline]
    pub fn may_reach(&self, phase: &impl Phase, values: Values, distance: usize) -> bool {
        self.filters
            .get(distance)
            .is_none_or(|filter| filter.may_hold(self.key(phase, values, distance)))
    }

    /// A lower bound on a state's distance from the goal, which is at most `most + 1`.
    #[inline]
    pub fn lower_bound(&self, phase: &impl Phase, values: Values, most: usize) -> usize {
        let mut distances = 0..self.filters.len().min(most + 1);
        distances
            .rfind(|&distance| !self.may_reach(phase, values, distance))
            .map_or(0, |ruled_out| ruled_out + 1)
    }

    /// Of each node's moves, keeps those that may lead to within `distance` of the goal. `values`
    /// gives a node's coordinates, and `index` the phase's own number for a move.
    #[inline(always)]
    pub fn select<Node>(
        &self,
        phase: &impl Phase,
        distance: usize,
        (nodes, moves, lookups): (&[Node], &mut Batch, &mut Lookups),
        values: impl Fn(&Node) -> Values,
        index: impl Fn(usize) -> usize + Copy,
    ) {
        let Some(filter) = self.filters.get(distance) else { return };
        if distance < self.unreduced {
            let phase = Unreduced(phase);
            filter.select(
                nodes,
                moves,
                lookups,
                #[inline(always)]
                |node| hashes(&phase, values(node), index),
            );
        } else {
            filter.select(
                nodes,
                moves,
                lookups,
                #[inline(always)]
                |node| hashes(phase, values(node), index),
            );
        }
    }
}

/// The key of the state after each move.
#[inline(always)]
fn hashes(
    phase: &impl Phase,
    values: Values,
    index: impl Fn(usize) -> usize,
) -> impl Fn(usize) -> u64 {
    let after = phase.after(values);
    #[inline(always)]
    move |number| phase.hash(after(index(number)))
}
