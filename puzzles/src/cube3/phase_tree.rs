//! One phase's states, as a tree to search.

use super::filter::{Batch, Lookups};
use super::phase::{Phase, Values};
use super::tables::{Size, Tables, radii};
use super::{moves::Moves, paths::Tree, pruning::PruningTable};
use super::{phase1_tables::Phase1Tables, phase2_tables::Phase2Tables};

pub struct PhaseTree<'a, P> {
    phase: &'a P,
    pruning: &'a PruningTable,
    /// No tables prune a node that has more moves left.
    greatest_radius: usize,
    /// A path that is at the goal with fewer moves left is dropped.
    shortest_detour: usize,
}

impl<'a> PhaseTree<'a, Phase1Tables> {
    pub fn phase1(tables: &'a Tables, shortest_detour: usize) -> Self {
        let greatest_radius = radii(tables.metric, Size::Large).phase1;
        PhaseTree {
            phase: &tables.phase1,
            pruning: &tables.pruning1,
            greatest_radius,
            shortest_detour,
        }
    }
}

impl<'a> PhaseTree<'a, Phase2Tables> {
    /// At phase 2's goal the cube is solved, so no path goes on from there.
    pub fn phase2(tables: &'a Tables) -> Self {
        let (greatest_radius, shortest_detour) =
            (radii(tables.metric, Size::Large).phase2, usize::MAX);
        PhaseTree {
            phase: &tables.phase2,
            pruning: &tables.pruning2,
            greatest_radius,
            shortest_detour,
        }
    }
}

impl<P: Phase> Tree for PhaseTree<'_, P> {
    type Node = Values;

    #[inline(always)]
    fn moves(&self) -> &Moves {
        self.phase.moves()
    }

    #[inline(always)]
    fn after(&self, &values: &Values, index: usize) -> Values {
        self.phase.after(values)(index)
    }

    fn prune(&self, nodes: &[Values], moves: &mut Batch, left: usize, lookups: &mut Lookups) {
        if left + 1 < self.shortest_detour {
            for (node, moves) in nodes.iter().zip(&mut *moves) {
                *moves = if self.is_goal(node) { 0 } else { *moves };
            }
        }
        self.pruning.select(
            self.phase,
            left,
            (nodes, moves, lookups),
            |&values| values,
            |index| index,
        );
    }

    #[inline(always)]
    fn is_goal(&self, &values: &Values) -> bool {
        self.phase.is_goal(values)
    }

    #[inline(always)]
    fn weight(&self, left: usize) -> u64 {
        u64::from(left > self.greatest_radius)
    }
}
