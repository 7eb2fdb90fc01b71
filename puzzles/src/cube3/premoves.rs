//! The sequences of premoves after which a cube may reach phase 1's goal in time.

use super::filter::{Batch, Lookups};
use super::{cubie::Cubie, moves::Moves, paths::Tree, phase::Phase, pruning::PruningTable};
use super::{phase1_tables::Phase1Tables, tables::Tables};

/// A node is what the premoves so far make of the solved cube.
pub struct PremoveTree<'a> {
    phase: &'a Phase1Tables,
    scramble: &'a Cubie,
    pruning: &'a PruningTable,
    moves_after: usize,
}

impl<'a> PremoveTree<'a> {
    pub fn new(tables: &'a Tables, scramble: &'a Cubie, moves_after: usize) -> Self {
        PremoveTree { phase: &tables.phase1, scramble, pruning: &tables.pruning1, moves_after }
    }
}

impl Tree for PremoveTree<'_> {
    type Node = Cubie;

    fn moves(&self) -> &Moves {
        self.phase.moves()
    }

    #[inline(always)]
    fn after(&self, cube: &Cubie, index: usize) -> Cubie {
        cube.then(&self.moves().list[index].cube)
    }

    fn prune(&self, nodes: &[Cubie], moves: &mut Batch, left: usize, lookups: &mut Lookups) {
        if let Some(filter) = self.pruning.filters.get(self.moves_after).filter(|_| left == 0) {
            filter.select(nodes, moves, lookups, |&cube| {
                move |index| {
                    let start = self.phase.values(&self.after(&cube, index).then(self.scramble));
                    self.pruning.key(self.phase, start, self.moves_after)
                }
            });
        }
    }

    fn is_goal(&self, _: &Cubie) -> bool {
        true
    }

    /// Whole cubes turn more slowly than coordinates.
    fn weight(&self, _: usize) -> u64 {
        3
    }
}
