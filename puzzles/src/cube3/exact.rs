//! The search that misses nothing, and so proves lengths.
//!
//! A solution is a phase 1 on each of the three axes at once, so phase 1's filters prune it three
//! times. Cubes such as the last layer's permutations are near phase 1's goal on every axis; for
//! them, the filters of permutations prune the last moves.

use super::filter::Filter;
use super::moves::{MoveSet, Moves};
use super::paths::{Meter, Paths, Pause, Tree};
use super::permutation::Permutation;
use super::phase::{PHASE_1, Values};
use super::tables::{Size, Tables, radii};
use super::{symmetry::Symmetry, turn::FaceTurn, view::View};

/// Phase 1's coordinates with each axis upright, and the permutation.
type Node = ([Values; 3], Permutation);

/// The filters that an exact search uses.
#[derive(Clone, Copy)]
pub struct ExactTree<'a> {
    pub tables: &'a Tables,
    pub phase1: &'a [Filter],
    pub permutations: &'a [Filter],
    pub moves: &'a Moves,
    /// What the meter counts for a node that no tables prune.
    pub weight: u64,
}

impl<'a> ExactTree<'a> {
    pub fn new(tables: &'a Tables, weight: u64) -> Self {
        let [phase1, _, permutations] = &tables.filters;
        ExactTree { tables, phase1, permutations, moves: &tables.phases[0].moves, weight }
    }

    /// Those of `moves` after which one axis may be in the filter.
    #[inline(always)]
    fn select(&self, axes: &[Values; 3], axis: usize, moves: MoveSet, filter: &Filter) -> MoveSet {
        if moves == 0 {
            return 0;
        }
        let (phase, seen) = (&self.tables.phases[0], &self.tables.moves_by_axis[axis]);
        let after = phase.after(axes[axis]);
        filter.select(moves, |index| phase.hash(after(seen[index])))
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
        let Tables { phases: [phase, _], moves_by_axis, .. } = self.tables;
        let after = |axis: usize| phase.after(axes[axis])(moves_by_axis[axis][index]);
        ([after(0), after(1), after(2)], permutation.then(&self.moves.list[index].cube))
    }

    #[inline(always)]
    fn viable(&self, (axes, permutation): &Node, mut moves: MoveSet, left: usize) -> MoveSet {
        if let Some(filter) = self.permutations.get(left) {
            moves =
                filter.select(moves, |index| permutation.then(&self.moves.list[index].cube).hash());
        }
        if let Some(filter) = self.phase1.get(left) {
            // Last-layer cases are nearest the goal on the upright axis, so it comes last.
            moves = (0..3).rfold(moves, |moves, axis| self.select(axes, axis, moves, filter));
        }
        // The last move belongs to phase 2 on its own axis, whose phase 1 is thus shorter.
        if let Some(filter) = left.checked_sub(1).and_then(|less| self.phase1.get(less)) {
            moves =
                (0..3).fold(0, |kept, axis| kept | self.select(axes, axis, moves & !kept, filter));
        }
        moves
    }

    #[inline(always)]
    fn is_goal(&self, node: &Node) -> bool {
        *node == ([[0; 3]; 3], Permutation::SOLVED)
    }

    #[inline(always)]
    fn weight(&self, left: usize) -> u64 {
        // The filters for long proofs see one move further, and the last move's axis another.
        if left > radii(self.tables.metric, Size::Large)[0] + 2 { self.weight } else { 0 }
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
                    .map(|axis| PHASE_1.values(&axis.cube(&view.cube)));
                let (allowed, first) =
                    (tree.moves.without(view.unused), tree.moves.up_to_symmetry(&view.symmetries));
                self.paths.start((axes, Permutation::of(&view.cube)), self.length, allowed, first);
            }
        }
        Ok(Some(self.views[self.started - 1].solution(tree.moves.turns(self.paths.path()))))
    }
}
