//! Listing more solutions than the first shortest one.

use foldhash::HashSet;

use super::{Attempt, FEW_POINTS, Searchable};
use crate::group::Error;
use crate::model::error::too_large;
use crate::search::Path;
use crate::solve::{MOST_SLACK, MOST_SOLUTIONS, Request};

/// The memory that one solution of a list takes, until it is printed.
const SOLUTION_BYTES: usize = 256;

impl Attempt<'_> {
    /// Lists the solutions from `best` on, if more than one is wanted.
    pub(super) fn list(&mut self, search: &Searchable, best: &Path) -> Result<(), Error> {
        let (&Request { slack, solutions, memory, .. }, (table, starts)) = (self.request, search);
        if best.depth == 0 || (slack.is_none() && solutions <= 1) {
            return Ok(());
        }
        let spare = self.request.longest() - best.moves.len();
        let mut deepest = best.depth + spare.min(slack.unwrap_or(MOST_SLACK));
        if slack.is_none() {
            self.solvable()?;
            if self.is_large(table) {
                deepest = deepest.min(self.brief_depth(table, 1.0).max(best.depth));
            }
        } else if deepest > best.depth && self.prepared.puzzle.action.layout.points() <= FEW_POINTS
        {
            // The exact count of states sharpens the estimate below, which can also do without.
            self.prepared.reach(&self.watch).ok();
        }
        let most = (memory / 4 / SOLUTION_BYTES).clamp(1000, MOST_SOLUTIONS);
        let too_many = || {
            let cause = format!("there are more than {most} solutions, which is the limit");
            let cure =
                if most < MOST_SOLUTIONS { "more memory or fewer" } else { "less slack or fewer" };
            too_large(format_args!("{cause}; ask for {cure} solutions")).into()
        };
        let watch = self.watch.clone();
        let mut limits = self.prepared.limits(table, &watch);
        limits.memory -= limits.memory / 4;
        let likely = table.optimal.likely_paths(deepest, &limits);
        if solutions <= 1 && deepest > best.depth && likely > 4.0 * most as f64 {
            return Err(too_many());
        }

        let enough = if solutions > 1 { solutions.min(most + 1) } else { most + 1 };
        // An algorithm is listed once, whichever free turns stand around it.
        let mut algorithms = HashSet::from_iter([(starts.state_of(best), best.moves.clone())]);
        for depth in best.depth..=deepest {
            let mut fault = Ok(());
            table.optimal.list(starts.for_search(self.prepared.free), depth, &limits, |path| {
                let algorithm = || (starts.state_of(&path), path.moves.clone());
                if path != *best && (self.prepared.free.is_none() || algorithms.insert(algorithm()))
                {
                    fault = self.written(search, &path).map(|found| self.searched.push(found));
                }
                fault.is_err() || self.searched.len() >= enough
            })?;
            fault?;
            match self.searched.len() {
                count if count > most => return Err(too_many()),
                count if count == enough => return Ok(()),
                _ => {}
            }
        }
        if slack.is_none() && self.is_large(table) { self.fall_back() } else { Ok(()) }
    }
}
