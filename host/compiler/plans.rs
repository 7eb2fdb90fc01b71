//! Tables take seconds to choose, so they are kept in the cache.

use permafrost_puzzles::search::chip::{Plan, SearchSpace};

use crate::{Error, Watch, cache};

const KIND: &str = "plans";

/// The plan for the puzzle with this hash, and tables of so many words.
///
/// A file that is stale, damaged or another puzzle's is made again.
pub fn plan(
    space: &SearchSpace,
    (hash, words): (u64, usize),
    watch: &Watch,
) -> Result<Plan, Error> {
    let name = format!("{hash:016x}-{words}.json");
    // The file begins with its own name, since nothing in a plan says which puzzle it is for.
    let heading = format!("\"{name}\"\n").into_bytes();
    let kept = cache::read(KIND, &name);
    if let Some(plan) = kept.and_then(|bytes| Plan::decode(bytes.strip_prefix(&*heading)?)) {
        return Ok(plan);
    }
    let plan = Plan::choose(space, words, watch)?;
    cache::write(KIND, &name, &[heading, plan.encode()].concat());
    Ok(plan)
}
