//! Very many distinct solutions of one cube, for a caller that ranks them by its own costs.

use std::ops::ControlFlow;

use super::meter::{Meter, Pause};
use super::solution::{Seen, Solution};
use super::{cubie::Cubie, tables::Tables, tuning::Tuning, turn::FaceTurn, view::View};
use super::{two_phase::Phase1, two_phase::TwoPhaseSearch};
use crate::cube2::Face;
use crate::watch::{Stopped, Watch};

/// Steers [`enumerate`], and receives its solutions. Lengths are in the tables' metric.
pub trait Visitor {
    /// The most moves that a solution may have. It is asked again after each solution.
    fn max_length(&self) -> usize;

    /// The most moves of phase 2 that are of use after this phase 1, or `None` to skip it.
    fn longest_phase2(&mut self, _phase1: &Phase1<'_>) -> Option<usize> {
        Some(usize::MAX)
    }

    /// Receives a solution that it has not had before.
    fn visit(&mut self, turns: &[FaceTurn], length: usize) -> ControlFlow<()>;
}

/// Shows `visitor` two-phase solutions, in order of the length of their phase 1, until it stops
/// the search or `nodes` are spent. Returns the nodes that were spent.
///
/// The solutions and the count are the same with tables of either size. The large ones search
/// a few million nodes a second. A cube that cannot be solved has no solutions.
pub fn enumerate(
    cube: &Cubie,
    unused: Option<Face>,
    tables: &Tables,
    nodes: u64,
    watch: &Watch,
    visitor: &mut impl Visitor,
) -> Result<u64, Stopped> {
    if cube.flaw().is_some() {
        return Ok(0);
    }
    let views = View::held(cube, unused, false).iter().flat_map(View::six_ways).collect();
    let tuning = Tuning::new(tables.metric, unused.is_none());
    let mut search = TwoPhaseSearch::new(views, tuning, tables);
    let (mut meter, mut seen) = (Meter::new(nodes, watch), Seen::default());
    loop {
        let most = visitor.max_length();
        let turns =
            match search.next(most, |phase1| visitor.longest_phase2(phase1), tables, &mut meter) {
                Ok(Some(turns)) => turns,
                Ok(None) | Err(Pause::OutOfNodes) => return Ok(meter.nodes),
                Err(Pause::Stopped(why)) => return Err(why),
            };
        let solution = Solution::new(turns, false, tables.metric);
        if seen.insert(&solution) && visitor.visit(&solution.turns, solution.length).is_break() {
            return Ok(meter.nodes);
        }
    }
}
