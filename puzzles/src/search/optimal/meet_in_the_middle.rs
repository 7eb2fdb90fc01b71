//! Iterative deepening from a state until it meets the states around the goal.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{RwLock, RwLockReadGuard};

use itertools::Itertools;
use rand::{Rng, RngCore};

use super::Limits;
use super::packing::Packing;
use super::pruning_table::{LANES, PruningTable};
use crate::model::Piece;
use crate::search::{Ball, Deepening};
use crate::watch::{Stopped, Task, Watch};

/// Work of more lookups than this is shown as progress.
const NOTICEABLE: f64 = 3e6;
/// The work so far is multiplied by at most this to predict the rest of the batch.
const MOST_FORESIGHT: f64 = 16.0;
/// If illegal states shut a start in with at most so many others, that is found before searching.
const LARGEST_TRAP: usize = 1 << 16;
/// The usual node of a search has about 16 children of 40 bytes.
const USUAL_NODE_BYTES: f64 = 640.0;

/// Shown each path, as a start's index and the mechanism's moves; true ends the search.
pub type Visit<'a> = dyn FnMut(usize, Vec<usize>) -> bool + 'a;

/// One search. Its starts are all legal, or else it has just one.
pub struct Query<'a> {
    pub starts: &'a [Vec<Piece>],
    pub is_legal: bool,
    /// Whether to show every canonical path, not just the first.
    pub all: bool,
    /// A generator that no path may begin or end with.
    pub free: Option<usize>,
    pub limits: &'a Limits<'a>,
}

/// [`MeetInTheMiddle`], with the type of its packed states hidden.
pub trait PackedSearch: Send + Sync {
    fn expect(&self, puzzles: usize);
    /// Shows the shortest paths, unless they are longer than `longest`.
    fn shortest(&self, query: &Query, longest: usize, visit: &mut Visit) -> Result<(), Stopped>;
    /// Shows the paths of one length.
    fn exactly(&self, query: &Query, length: usize, visit: &mut Visit) -> Result<(), Stopped>;
    /// Whether `start` reaches only a few states, and no goal is among them.
    fn is_trapped(&self, start: &[Piece], limits: &Limits) -> Result<bool, Stopped>;
    /// How many states lie at each distance, if they all fit.
    fn census(&self, limits: &Limits) -> Result<Option<Vec<usize>>, Stopped>;
    fn shrink_to(&self, memory: usize);
    fn fixed_bytes(&self) -> usize;
    /// The moves from the goal to a random one of the states around it.
    fn random(&self, rng: &mut dyn RngCore) -> Vec<usize>;
    fn sequences(&self, length: usize) -> f64;
    fn bytes_per_state(&self) -> usize;
}

pub struct MeetInTheMiddle<P: Packing> {
    near: RwLock<PruningTable<P>>,
    /// The lookups made and the puzzles begun since the last layer was added.
    spent: AtomicU64,
    begun: AtomicUsize,
    /// The puzzles that are known to be coming.
    waiting: AtomicUsize,
}

impl<P: Packing> MeetInTheMiddle<P> {
    pub fn new(space: P, goals: &[Vec<Piece>]) -> Self {
        let goals = goals.iter().map(|goal| space.pack(goal)).collect();
        let near = RwLock::new(PruningTable::new(space, goals));
        MeetInTheMiddle { near, spent: 0.into(), begun: 0.into(), waiting: 0.into() }
    }

    fn read(&self) -> RwLockReadGuard<'_, PruningTable<P>> {
        self.near.read().expect("no search panics")
    }

    fn cost(&self, query: &Query, near: &PruningTable<P>, length: usize) -> f64 {
        let beyond = length.saturating_sub(near.ball.radius());
        query.starts.len() as f64 * near.ball.space().steps().sequences(beyond)
    }

    /// Adds layers while searching without them would cost more, for the whole batch, than they do.
    fn prepared(
        &self,
        query: &Query,
        length: usize,
    ) -> Result<RwLockReadGuard<'_, PruningTable<P>>, Stopped> {
        loop {
            let near = self.read();
            let foresight =
                self.waiting.load(Relaxed) as f64 / self.begun.load(Relaxed).max(1) as f64;
            let work = self.spent.load(Relaxed) as f64 + self.cost(query, &near, length);
            let worthwhile = |&cost: &f64| cost <= work * foresight.clamp(1.0, MOST_FORESIGHT);
            let radius = near.ball.radius();
            let Some(cost) = near.cost_of_widening(query.limits).filter(worthwhile) else {
                return Ok(near);
            };
            drop(near);
            let mut near = self.near.write().expect("no search panics");
            if near.ball.radius() == radius {
                let _task = task(query.limits.watch, cost, || {
                    format!("filling the table to depth {}", radius + 1)
                });
                near.widen(query.limits)?;
                self.spent.store(0, Relaxed);
                self.begun.store(0, Relaxed);
            }
        }
    }

    fn round(
        &self,
        query: &Query,
        near: &PruningTable<P>,
        length: usize,
        visit: &mut Visit,
    ) -> Result<bool, Stopped> {
        let (space, radius) = (near.ball.space(), near.ball.radius());
        let steps = space.steps();
        let children = |(state, last): (P::State, usize), left: usize| {
            let (mut lanes, mut lane, mut open) = (steps.after(last).chunks(LANES), &[][..], 0);
            std::iter::from_fn(move || {
                loop {
                    while open == 0 {
                        lane = lanes.next()?;
                        let all = u32::MAX >> (LANES - lane.len());
                        open = if left == radius { near.sift(&state, lane) } else { all };
                    }
                    let step = usize::from(lane[open.trailing_zeros() as usize]);
                    open &= open - 1;
                    if steps.follows(last, step)
                        && let Some(next) = space.after(&state, step)
                        && (left > radius || near.holds(&next, left))
                    {
                        return Some((step, (next, step)));
                    }
                }
            })
        };
        let _task = task(query.limits.watch, self.cost(query, near, length), || {
            format!("searching at depth {length}")
        });
        let node_bytes = steps.branching * PruningTable::bytes_per_state(space) as f64;
        let deepening = Deepening::new(query.limits.watch);
        let (mut deepening, mut any) =
            (deepening.with_node_cost(node_bytes / USUAL_NODE_BYTES), false);
        for (index, start) in query.starts.iter().enumerate() {
            let start = space.pack(start);
            let mut arrive = |path: &[usize], (end, _): (P::State, usize)| {
                let counts = (!path.is_empty() || near.holds(&end, 0))
                    && (!query.all || is_worth_listing(query, near, &start, path));
                any |= counts;
                counts && visit(index, path.iter().map(|&step| steps.moves[step]).collect())
            };
            if deepening.exactly((start.clone(), steps.none()), length, &children, &mut arrive)? {
                break;
            }
        }
        // The nodes on the way down through the table are not saved by a larger one.
        let above =
            deepening.nodes.saturating_sub(if any { radius.min(length) as u64 + 1 } else { 0 });
        self.spent.fetch_add((above as f64 * steps.branching) as u64, Relaxed);
        Ok(any)
    }
}

fn task(watch: &Watch, cost: f64, label: impl Fn() -> String) -> Option<Task> {
    (cost > NOTICEABLE).then(|| watch.task(&label()))
}

/// Not a reordering of another path, and not one that goes on after it has arrived.
fn is_worth_listing<P: Packing>(
    query: &Query,
    near: &PruningTable<P>,
    start: &P::State,
    path: &[usize],
) -> bool {
    let (space, steps) = (near.ball.space(), near.ball.space().steps());
    let go_on = |state, &step| space.after(&state, step).filter(|_| !near.holds(&state, 0));
    steps.is_canonical(path)
        && !query.free.is_some_and(|generator| steps.is_at_an_end(generator, path))
        && path.iter().try_fold(start.clone(), go_on).is_some()
}

impl<P: Packing> PackedSearch for MeetInTheMiddle<P> {
    fn expect(&self, puzzles: usize) {
        self.waiting.store(puzzles, Relaxed);
    }

    fn shortest(&self, query: &Query, longest: usize, visit: &mut Visit) -> Result<(), Stopped> {
        self.begun.fetch_add(1, Relaxed);
        let _ = self.waiting.fetch_update(Relaxed, Relaxed, |waiting| waiting.checked_sub(1));
        let mut length = 0;
        while length <= longest {
            let near = self.prepared(query, length)?;
            let (space, beyond) = (near.ball.space(), near.ball.radius() + 1);
            // The table holds no forbidden state, so it says nothing of such a start.
            let distance = |start: &Vec<Piece>| near.ball.distance(&space.pack(start), beyond);
            let least = match query.is_legal && length < beyond {
                true => query.starts.iter().filter_map(distance).min().unwrap_or(beyond),
                false => length,
            };
            let is_hopeless = least > longest || (least >= beyond && near.is_complete());
            if is_hopeless || self.round(query, &near, least, visit)? {
                break;
            }
            query.limits.watch.check()?;
            length = least + 1;
        }
        Ok(())
    }

    fn exactly(&self, query: &Query, length: usize, visit: &mut Visit) -> Result<(), Stopped> {
        self.round(query, &*self.prepared(query, length)?, length, visit).map(drop)
    }

    fn is_trapped(&self, start: &[Piece], limits: &Limits) -> Result<bool, Stopped> {
        let near = self.read();
        let space = near.ball.space();
        if near.is_complete() || near.ball.find(&space.pack(start)).is_some() {
            return Ok(false);
        }
        let room = LARGEST_TRAP.min(near.room(limits.memory).saturating_sub(near.ball.size()));
        let mut around = Ball::new(space, vec![space.pack(start)]);
        while !around.rim().is_empty() {
            if around.rim().any(|n| near.holds(around.state(n), near.ball.radius()))
                || !around.widen(room, limits.watch)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn census(&self, limits: &Limits) -> Result<Option<Vec<usize>>, Stopped> {
        let mut near = self.near.write().expect("no search panics");
        let task = limits.watch.task("counting states");
        near.complete(limits, |n| task.step(&format!("counting the states at distance {n}")))?;
        let counts = (0..near.ball.radius()).map(|distance| near.ball.layer(distance).len());
        Ok(near.is_complete().then(|| counts.collect()))
    }

    fn shrink_to(&self, memory: usize) {
        self.near.write().expect("no search panics").shrink_to(memory);
    }

    fn fixed_bytes(&self) -> usize {
        let near = self.read();
        near.ball.space().move_table_bytes() + near.ball.space().steps().bytes()
    }

    fn random(&self, rng: &mut dyn RngCore) -> Vec<usize> {
        let ball = &self.read().ball;
        let path = ball.path(rng.random_range(0..ball.size()));
        path.into_iter().map(|step| ball.space().steps().moves[step]).collect_vec()
    }

    fn sequences(&self, length: usize) -> f64 {
        self.read().ball.space().steps().sequences(length)
    }

    fn bytes_per_state(&self) -> usize {
        PruningTable::bytes_per_state(self.read().ball.space())
    }
}
