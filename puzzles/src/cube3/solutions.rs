//! A cube's distinct short solutions, as an iterator.

use std::ops::Deref;

use super::exact::{ExactSearch, ExactTree};
use super::meter::{Meter, unlimited};
use super::request::{Failure, Request};
use super::solution::{Seen, Solution};
use super::{cubie::Cubie, tables::Tables, tuning::Tuning, turn::FaceTurn, view::View};
use super::{solve::solve, two_phase::TwoPhaseSearch};
use crate::watch::{Stopped, Watch};

/// Distinct solutions of a cube, each found when it is asked for.
///
/// The first is the answer of [`solve`]. Then come all that are very short, in order of length,
/// and then those of the two phases. None has more moves than the request's `max_length` or,
/// without one, than a plain search would accept. Only a small `max_length` lets them run out.
pub struct Solutions<T> {
    tables: T,
    auf: bool,
    max_length: usize,
    tuning: Tuning,
    first: Option<Solution>,
    exact: ExactSearch,
    two_phase: TwoPhaseSearch,
    seen: Seen,
    meter: Meter,
    has_stopped: bool,
}

impl<T: Deref<Target = Tables>> Solutions<T> {
    /// Finds the first solution. `tables` may be a reference or an `Arc`.
    pub fn new(cube: &Cubie, request: &Request, tables: T, watch: &Watch) -> Result<Self, Failure> {
        let first = solve(cube, &Request { solutions: 1, ..*request }, &tables, watch)?.best;
        let tuning = Tuning::new(tables.metric, request.unused.is_none());
        let max_length = match request.max_length {
            // Any other solution of a solved cube would be a loop.
            _ if first.length == 0 => 0,
            Some(most) => most,
            None => tuning.usual_length.max(first.length),
        };
        let held = View::held(cube, request.unused, request.auf);
        let views = held.iter().flat_map(View::six_ways).collect();
        let mut seen = Seen::default();
        seen.insert(&first);
        Ok(Solutions {
            auf: request.auf,
            max_length,
            tuning,
            first: Some(first),
            exact: ExactSearch::new(held),
            two_phase: TwoPhaseSearch::new(views, tuning, &tables),
            seen,
            meter: Meter::new(u64::MAX, watch),
            has_stopped: false,
            tables,
        })
    }

    /// The next solution of either search, which may have been found before.
    fn search(&mut self) -> Result<Option<Vec<FaceTurn>>, Stopped> {
        // With so small a limit the two phases are no quicker, and they would miss some.
        let is_small = self.max_length <= self.tuning.exact_last + 2;
        let last = if is_small { self.max_length } else { self.tuning.exact_first };
        let tree = ExactTree::new(&self.tables, 0);
        while self.exact.length <= last {
            if let Some(turns) = unlimited(self.exact.next(&tree, &mut self.meter))? {
                return Ok(Some(turns));
            }
        }
        if is_small {
            return Ok(None);
        }
        unlimited(self.two_phase.next(
            self.max_length,
            |_| Some(usize::MAX),
            &self.tables,
            &mut self.meter,
        ))
    }
}

impl<T: Deref<Target = Tables>> Iterator for Solutions<T> {
    /// If the watch stops the search, its reason is the last item.
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(first) = self.first.take() {
            return Some(Ok(first));
        }
        while !self.has_stopped {
            let solution = match self.search().transpose()? {
                Ok(turns) => Solution::new(turns, self.auf, self.tables.metric),
                Err(why) => {
                    self.has_stopped = true;
                    return Some(Err(why));
                }
            };
            if self.seen.insert(&solution) && !solution.has_loop() {
                return Some(Ok(solution));
            }
        }
        None
    }
}
