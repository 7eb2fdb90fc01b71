//! The two-phase search: after each phase 1, every phase 2 that is short enough.

use std::ops::Range;

use super::meter::{Meter, Pause};
use super::moves::{MoveSet, Moves};
use super::phase::{Phase, Values};
use super::phase1::{Ending, Finished, Phase1Search};
use super::{
    paths::Paths, phase_tree::PhaseTree, tables::Tables, tuning::Tuning, turn::FaceTurn, view::View,
};
use crate::cube2::Face;
use crate::model::Metric;

/// First phases are found some at a time, so that the cache misses of their look-ups overlap.
const LONGEST_QUEUE: usize = 32;

/// A finished phase 1. Its solutions are [`head`](Self::head), a phase 2, then [`tail`](Self::tail).
pub struct Phase1<'a> {
    ending: &'a Ending,
    stored: &'a [usize],
    view: &'a View,
    moves: &'a Moves,
}

impl Phase1<'_> {
    /// What the head and the tail count together.
    pub fn length(&self) -> usize {
        self.ending.length
    }

    /// The turns before phase 2.
    pub fn head(&self) -> Vec<FaceTurn> {
        self.part(self.view.is_inverse())
    }

    /// The turns after phase 2.
    pub fn tail(&self) -> Vec<FaceTurn> {
        self.part(!self.view.is_inverse())
    }

    /// U, R or F. Phase 2 turns this face and its opposite freely, and the others by half turns.
    pub fn axis(&self) -> Face {
        self.view.up()
    }

    fn part(&self, is_premoves: bool) -> Vec<FaceTurn> {
        match is_premoves {
            true => self.view.as_held(self.premoves()),
            false => self.view.as_held(self.moves.turns(self.path())),
        }
    }

    fn path(&self) -> &[usize] {
        &self.stored[self.ending.path.clone()]
    }

    fn premoves(&self) -> impl Iterator<Item = FaceTurn> {
        let others = &self.stored[self.ending.other_premoves.clone()];
        self.moves.turns(self.ending.first_premove.as_slice()).chain(self.moves.turns(others))
    }

    /// The moves of phase 2 that may begin it. Any other would merge with the end of phase 1.
    fn phase2_starts(&self, phase2: &Moves) -> MoveSet {
        let mut backwards = self.path().iter().rev().map(|&index| &self.moves.list[index]);
        let Some(last) = backwards.next() else { return MoveSet::MAX };
        let is_whole_axis = phase2.metric == Metric::Axial
            || backwards.next().is_some_and(|before| before.axis() == last.axis());
        let face = last.turns[0].face();
        phase2.without(Some(face)) & phase2.without(is_whole_axis.then(|| face.opposite()))
    }

    /// The held cube's solution with this phase 2, unless moves merge and make it shorter than
    /// `length`. In that case a variant of the first premove has the same solution.
    fn solution(
        &self,
        phase2: impl Iterator<Item = FaceTurn>,
        length: usize,
    ) -> Option<Vec<FaceTurn>> {
        let turns =
            FaceTurn::merged(self.moves.turns(self.path()).chain(phase2).chain(self.premoves()));
        let is_whole = FaceTurn::length(&turns, self.moves.metric) == length;
        is_whole.then(|| self.view.solution(turns.into_iter()))
    }
}

/// Where phase 2 begins after one phase 1.
struct Phase2Start {
    values: Values,
    /// The lengths that are still to be searched.
    lengths: Range<usize>,
}

/// Finds solutions one at a time. One may come more than once, from different views.
pub struct TwoPhaseSearch {
    tuning: Tuning,
    phase1: Phase1Search,
    /// The queue of first phases, and once it is full, where each ends.
    finished: Finished,
    starts: Vec<Phase2Start>,
    /// The first phases that have been taken from this queue, and from all.
    taken: usize,
    taken_in_all: usize,
    /// The search after the last one taken, and the length of its solutions.
    paths: Paths<Values>,
    total: usize,
}

impl TwoPhaseSearch {
    pub fn new(views: Vec<View>, tuning: Tuning, tables: &Tables) -> TwoPhaseSearch {
        TwoPhaseSearch {
            tuning,
            phase1: Phase1Search::new(views, tuning, tables),
            finished: Finished::default(),
            starts: Vec::new(),
            taken: 0,
            taken_in_all: 0,
            paths: Paths::new(),
            total: 0,
        }
    }

    /// The length of phase 1 that it has reached.
    pub fn depth(&self) -> usize {
        self.phase1.length
    }

    /// The next solution of at most `most` moves. `longest_phase2` may limit or refuse each phase 1.
    pub fn next(
        &mut self,
        most: usize,
        mut longest_phase2: impl FnMut(&Phase1<'_>) -> Option<usize>,
        tables: &Tables,
        meter: &mut Meter,
    ) -> Result<Option<Vec<FaceTurn>>, Pause> {
        loop {
            meter.check()?;
            if self.taken > 0
                && let Some(turns) = self.search_phase2(most, tables, meter)?
            {
                return Ok(Some(turns));
            }
            if self.taken < self.starts.len() {
                self.taken += 1;
                self.taken_in_all += 1;
                meter.nodes += 1;
                let end =
                    longest_phase2(&self.current(tables)).map_or(0, |most| most.saturating_add(1));
                let lengths = &mut self.starts[self.taken - 1].lengths;
                lengths.end = lengths.end.min(end);
            } else if !self.refill(most, tables, meter)? {
                return Ok(None);
            }
        }
    }

    fn current<'a>(&'a self, tables: &'a Tables) -> Phase1<'a> {
        let ending = &self.finished.endings[self.taken - 1];
        let (view, moves) = (&self.phase1.views[ending.view], tables.phase1.moves());
        Phase1 { ending, stored: &self.finished.moves, view, moves }
    }

    /// The next solution that has the current phase 1.
    #[inline]
    fn search_phase2(
        &mut self,
        most: usize,
        tables: &Tables,
        meter: &mut Meter,
    ) -> Result<Option<Vec<FaceTurn>>, Pause> {
        let (tree, moves) = (PhaseTree::phase2(tables), tables.phase2.moves());
        loop {
            while self.total <= most && self.paths.next(&tree, meter)?.is_some() {
                if let Some(turns) =
                    self.current(tables).solution(moves.turns(self.paths.path()), self.total)
                {
                    return Ok(Some(turns));
                }
            }
            self.paths.abandon();
            let (ending, start) =
                (&self.finished.endings[self.taken - 1], &mut self.starts[self.taken - 1]);
            let is_possible = |&length: &usize| {
                ending.length + length <= most && ending.end.cube().allows(length, tables.metric)
            };
            let Some(length) = start.lengths.find(is_possible) else { return Ok(None) };
            self.total = ending.length + length;
            let (values, phase1) = (start.values, self.current(tables));
            let (allowed, first) = (moves.without(phase1.view.unused), phase1.phase2_starts(moves));
            self.paths.start(values, length, allowed, first);
        }
    }

    /// Finds more first phases. False if there are none.
    fn refill(&mut self, most: usize, tables: &Tables, meter: &mut Meter) -> Result<bool, Pause> {
        if self.taken > 0 {
            self.finished.clear();
            self.starts.clear();
            self.taken = 0;
        }
        // The queue starts short, as a search may need only a few.
        let count = LONGEST_QUEUE.min(1 + self.taken_in_all / 8);
        self.phase1.fill(&mut self.finished, count, most, tables, meter)?;
        self.starts.extend(self.finished.endings.iter().map(|ending| {
            let values = tables.phase2.values(&ending.end.cube());
            let room =
                most.saturating_sub(ending.length).min(self.tuning.longest_phase2(ending.length));
            Phase2Start { values, lengths: 0..room + 1 }
        }));
        for Phase2Start { values, lengths } in &mut self.starts {
            lengths.start = tables.pruning2.lower_bound(&tables.phase2, *values, lengths.end - 1);
        }
        Ok(!self.starts.is_empty())
    }
}
