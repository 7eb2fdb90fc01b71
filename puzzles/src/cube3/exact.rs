//! The search that misses nothing, and so proves lengths.
//!
//! A solution is a phase 1 on each of the three axes at once, so phase 1's filters prune it three
//! times. Cubes such as the last layer's permutations are near phase 1's goal on every axis; for
//! them, the filters of permutations prune the last moves.

use super::filter::{BATCH, Batch, Filter, Lookups};
use super::meter::{Meter, Pause};
use super::moves::Moves;
use super::paths::{Paths, Tree};
use super::permutation::Permutation;
use super::phase::{Phase, Values};
use super::tables::{Size, Tables, radii};
use super::{pruning::PruningTable, symmetry::Symmetry, turn::FaceTurn, view::View};

/// Phase 1's coordinates with each axis upright, and the permutation.
type Node = ([Values; 3], Permutation);

/// The filters that an exact search uses.
#[derive(Clone, Copy)]
pub struct ExactTree<'a> {
    pub tables: &'a Tables,
    pub phase1: &'a PruningTable,
    pub permutations: &'a [Filter],
    pub moves: &'a Moves,
    /// What the meter counts for a node that no tables prune.
    pub weight: u64,
}

impl<'a> ExactTree<'a> {
    pub fn new(tables: &'a Tables, weight: u64) -> Self {
        let Tables { pruning1: phase1, permutations, .. } = tables;
        ExactTree { tables, phase1, permutations, moves: tables.phase1.moves(), weight }
    }

    /// Keeps the moves after which one axis may be within `distance` of phase 1's goal.
    fn select(&self, axis: usize, distance: usize, batch: (&[Node], &mut Batch, &mut Lookups)) {
        let seen = &self.tables.moves_by_axis[axis][..];
        self.phase1.select(
            &self.tables.phase1,
            distance,
            batch,
            |(axes, _)| axes[axis],
            |index| seen[index],
        );
    }
}

impl Tree for ExactTree<'_> {
    type Node = Node;

    #[inline(always)]
    fn moves(&self) -> &Moves {
        self.moves
    }

    #[inline(always)]
    fn after(&self, (axes, permutation): &Node, index: usize) -> Node {
        let Tables { phase1: phase, moves_by_axis, .. } = self.tables;
        let after = |axis: usize| phase.after(axes[axis])(moves_by_axis[axis][index]);
        ([after(0), after(1), after(2)], permutation.then(&self.moves.list[index].cube))
    }

    fn prune(&self, nodes: &[Node], moves: &mut Batch, left: usize, lookups: &mut Lookups) {
        // Last-layer cases are nearest the goal on the upright axis, so it comes last.
        for axis in [2, 1, 0] {
            self.select(axis, left, (nodes, moves, lookups));
        }
        if let Some(filter) = self.permutations.get(left) {
            filter.select(nodes, moves, lookups, |&(_, permutation)| {
                move |index| permutation.then(&self.moves.list[index].cube).hash()
            });
        }
        // The last move belongs to phase 2 on its own axis, whose phase 1 is thus shorter.
        if (1..=self.phase1.filters.len()).contains(&left) {
            let mut undecided = std::mem::replace(moves, [0; BATCH]);
            for axis in 0..3 {
                let mut near = undecided;
                self.select(axis, left - 1, (nodes, &mut near, lookups));
                for place in 0..nodes.len() {
                    moves[place] |= near[place];
                    undecided[place] ^= near[place];
                }
            }
        }
    }

    #[inline(always)]
    fn is_goal(&self, node: &Node) -> bool {
        *node == ([[0; 3]; 3], Permutation::SOLVED)
    }

    #[inline(always)]
    fn weight(&self, left: usize) -> u64 {
        // The filters for long proofs see one move further, and the last move's axis another.
        if left > radii(self.tables.metric, Size::Large).phase1 + 2 { self.weight } else { 0 }
    }
}

/// Finds every solution, shortest first.
pub struct ExactSearch {
    views: Vec<View>,
    /// Every shorter solution has been found.
    pub length: usize,
    /// The views that have been started at this length.
    started: usize,
    paths: Paths<Node>,
}

impl ExactSearch {
    /// A search of some held cubes.
    pub fn new(views: Vec<View>) -> ExactSearch {
        ExactSearch { views, length: 0, started: 0, paths: Paths::new() }
    }

    /// The next solution of this length. If there is none, it goes on to the next length.
    pub fn next(
        &mut self,
        tree: &ExactTree<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<FaceTurn>>, Pause> {
        while self.paths.next(tree, meter)?.is_none() {
            let Some(view) = self.views.get(self.started) else {
                (self.length, self.started) = (self.length + 1, 0);
                return Ok(None);
            };
            self.started += 1;
            if view.cube.allows(self.length, tree.moves.metric) {
                let axes = Symmetry::diagonal()
                    .each_ref()
                    .map(|axis| tree.tables.phase1.values(&axis.cube(&view.cube)));
                let (allowed, first) =
                    (tree.moves.without(view.unused), tree.moves.up_to_symmetry(&view.symmetries));
                self.paths.start((axes, Permutation::of(&view.cube)), self.length, allowed, first);
            }
        }
        Ok(Some(self.views[self.started - 1].solution(tree.moves.turns(self.paths.path()))))
    }
}
