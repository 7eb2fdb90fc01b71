//! The two-phase search: after each phase 1, every phase 2 that is short enough.

use std::ops::Range;

use super::moves::MoveSet;
use super::paths::{Meter, Paths, Pause};
use super::phase::{PHASE_2, Values};
use super::phase_tree::PhaseTree;
use super::phase1::{Phase1, Phase1Search};
use super::{cubie::Cubie, tables::Tables, tuning::Tuning, turn::FaceTurn, view::View};

/// Finds solutions one at a time. One may come more than once, from different views.
pub struct TwoPhaseSearch {
    tuning: Tuning,
    phase1: Phase1Search,
    phase2: Option<Phase2Start>,
    paths: Paths<Values>,
    /// The length of phase 2 that `paths` is searching.
    length: usize,
}

/// Where the current phase 1 ends.
struct Phase2Start {
    cube: Cubie,
    values: Values,
    allowed: MoveSet,
    first: MoveSet,
    untried_lengths: Range<usize>,
}

impl TwoPhaseSearch {
    pub fn new(views: Vec<View>, tuning: Tuning, tables: &Tables) -> TwoPhaseSearch {
        let phase1 = Phase1Search::new(views, tuning, tables);
        TwoPhaseSearch { tuning, phase1, phase2: None, paths: Paths::new(), length: 0 }
    }

    /// The length of phase 1 that it has reached.
    pub fn depth(&self) -> usize {
        self.phase1.length()
    }

    /// The next solution of at most `most` moves. `longest_phase2` may limit or refuse each phase 1.
    pub fn next(
        &mut self,
        most: usize,
        mut longest_phase2: impl FnMut(&Phase1<'_>) -> Option<usize>,
        tables: &Tables,
        meter: &mut Meter,
    ) -> Result<Option<Vec<FaceTurn>>, Pause> {
        let (tree, moves) = (PhaseTree::phase2(tables), &tables.phases[1].moves);
        loop {
            meter.check()?;
            if let Some(start) = &mut self.phase2 {
                let total = self.phase1.length() + self.length;
                if total <= most && self.paths.next(&tree, meter)?.is_some() {
                    let phase1 = self.phase1.current(tables);
                    if let Some(turns) = phase1.solution(moves.turns(self.paths.path()), total) {
                        return Ok(Some(turns));
                    }
                } else if let Some(length) = start.untried_lengths.next().filter(|_| total <= most)
                {
                    self.length = length;
                    if self.phase1.length() + length <= most
                        && start.cube.allows(length, tables.metric)
                    {
                        self.paths.start(start.values, length, start.allowed, start.first);
                    }
                } else {
                    self.phase2 = None;
                    self.paths.abandon();
                }
            } else if self.phase1.advance(most, tables, meter)? {
                meter.nodes += 1;
                let phase1 = self.phase1.current(tables);
                let Some(wanted) = longest_phase2(&phase1) else { continue };
                let room =
                    (most - phase1.length()).min(self.tuning.longest_phase2(phase1.length()));
                let (cube, longest) = (phase1.end(), room.min(wanted));
                let values = PHASE_2.values(&cube);
                let untried_lengths = tree.lower_bound(values, longest)..longest + 1;
                if !untried_lengths.is_empty() {
                    let allowed = moves.without(phase1.view().unused);
                    let first = phase1.phase2_starts(moves);
                    self.phase2 =
                        Some(Phase2Start { cube, values, allowed, first, untried_lengths });
                    self.length = 0;
                }
            } else {
                return Ok(None);
            }
        }
    }
}
