//! Counts a search's work, and pauses it.

use crate::watch::{Stopped, Watch};

const STEPS_BETWEEN_CHECKS: u32 = 1 << 10;

/// Why a search returned early. Either way, it can be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    OutOfNodes,
    Stopped(Stopped),
}

/// A count of nodes, with a limit and a watch.
///
/// Only nodes too far from the goal for any table to prune are counted, each weighted by the work
/// below it. So the count is the same with tables of any size, and so are the answers.
pub struct Meter {
    pub nodes: u64,
    /// The search pauses when `nodes` reaches this.
    pub limit: u64,
    pub watch: Watch,
    steps: u32,
}

impl Meter {
    pub fn new(limit: u64, watch: &Watch) -> Meter {
        Meter { nodes: 0, limit, watch: watch.clone(), steps: 0 }
    }

    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Pause> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.watch.check().map_err(Pause::Stopped)?;
        }
        if self.nodes >= self.limit { Err(Pause::OutOfNodes) } else { Ok(()) }
    }
}

/// The result of a search whose meter has no limit, so that only its watch can pause it.
pub fn unlimited<T>(result: Result<Option<T>, Pause>) -> Result<Option<T>, Stopped> {
    match result {
        Ok(found) => Ok(found),
        Err(Pause::OutOfNodes) => unreachable!("no search counts 2^64 nodes"),
        Err(Pause::Stopped(why)) => Err(why),
    }
}
