//! Tables take seconds to choose, so they are kept in the cache.

use permafrost_puzzles::search::chip::{Plan, SearchSpace};

use crate::{Error, Watch};

/// The plan for the puzzle with this hash, and tables of so many words.
#[cfg(not(feature = "sim"))]
pub fn plan(space: &SearchSpace, (_, words): (u64, usize), watch: &Watch) -> Result<Plan, Error> {
    Ok(Plan::choose(space, words, watch)?)
}

/// The plan for the puzzle with this hash, and tables of so many words.
///
/// A file that is stale or damaged is made again, and a cache that cannot be used is done without.
#[cfg(feature = "sim")]
pub fn plan(
    space: &SearchSpace,
    (hash, words): (u64, usize),
    watch: &Watch,
) -> Result<Plan, Error> {
    let shelf = permafrost_sim::cache::shelf("plans").ok();
    let path = shelf.map(|shelf| shelf.join(format!("{hash:016x}-{words}.json")));
    let kept = path.as_ref().and_then(|path| std::fs::read(path).ok());
    if let Some(plan) = kept.and_then(|bytes| Plan::decode(&bytes)) {
        return Ok(plan);
    }
    let plan = Plan::choose(space, words, watch)?;
    let _ = path.map(|path| std::fs::write(path, plan.encode()));
    Ok(plan)
}
