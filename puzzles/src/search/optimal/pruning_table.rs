//! The states around the goal, with their exact distances, within a limit on memory.

use super::Limits;
use super::packing::Packing;
use crate::search::Ball;
use crate::search::numbering::hash;
use crate::watch::Stopped;

/// Steps whose lookups overlap.
pub const LANES: usize = u32::BITS as usize;
/// With so many bytes a state, the Bloom filter passes one absent state in fifty.
const FILTER_BYTES: usize = 2;
/// What adding a state costs, in states that a search merely looks up.
const COST_OF_A_STATE: f64 = 4.0;

pub struct PruningTable<P: Packing> {
    pub ball: Ball<P>,
    /// A Bloom filter, with two bits set for each state. Most lookups end here, in the cache.
    filter: Vec<u64>,
    /// The most states with which a layer has failed to fit.
    too_few: usize,
}

impl<P: Packing> PruningTable<P> {
    pub fn new(space: P, goals: Vec<P::State>) -> Self {
        let mut table =
            PruningTable { ball: Ball::new(space, goals), filter: Vec::new(), too_few: 0 };
        table.fill_filter();
        table
    }

    pub fn bytes_per_state(space: &P) -> usize {
        Ball::<P>::BYTES_PER_STATE + FILTER_BYTES + space.extra_bytes()
    }

    /// The most states that so many bytes hold.
    pub fn room(&self, memory: usize) -> usize {
        (memory / Self::bytes_per_state(self.ball.space())).min(i32::MAX as usize)
    }

    /// Goes back to the goals alone, if it takes more than so many bytes.
    pub fn shrink_to(&mut self, memory: usize) {
        if self.ball.size() > self.room(memory) {
            self.ball.clear();
            self.too_few = 0;
            self.fill_filter();
        }
    }

    /// Whether it holds every state from which the goal can be reached.
    pub fn is_complete(&self) -> bool {
        self.ball.rim().is_empty()
    }

    /// Whether a state is this near to the goal. `bound` is at most the radius.
    #[inline]
    pub fn holds(&self, state: &P::State, bound: usize) -> bool {
        self.ball.distance(state, bound).is_some()
    }

    /// A bit for each of up to [`LANES`] steps that may lead from `state` into the table.
    #[inline]
    pub fn sift(&self, state: &P::State, steps: &[u16]) -> u32 {
        let mut hashes = [0; LANES];
        for (place, &step) in hashes.iter_mut().zip(steps) {
            *place = self.ball.space().after(state, step.into()).map_or(0, |next| hash(&next));
        }
        // In a loop of their own, the lookups overlap: no branch waits for one.
        hashes[..steps.len()].iter().rev().fold(0, |passed, &hash| {
            let (word, bits) = self.filter_bits(hash);
            passed << 1 | u32::from(self.filter[word] & bits == bits)
        })
    }

    /// What the next layer would cost, in lookups, if it is likely to fit.
    pub fn cost_of_widening(&self, limits: &Limits) -> Option<f64> {
        let (rim, next, room) =
            (self.ball.rim(), self.next_layer(limits), self.room(limits.memory));
        let fits = room > self.too_few && rim.end as f64 + next <= room as f64;
        let tried = rim.len() as f64 * self.ball.space().steps().branching;
        (fits && !self.is_complete()).then_some(tried + next * COST_OF_A_STATE)
    }

    /// Adds a layer, and more while they are thin, since the filter is then filled anew.
    pub fn widen(&mut self, limits: &Limits) -> Result<(), Stopped> {
        let enough = self.ball.size() + self.ball.size() / 4;
        self.growing(|table| {
            while table.add_layer(limits)?
                && table.ball.size() < enough
                && table.cost_of_widening(limits).is_some()
            {}
            Ok(())
        })
    }

    /// Adds layers until it is complete or full. `report` hears each distance that is begun.
    pub fn complete(&mut self, limits: &Limits, report: impl Fn(usize)) -> Result<(), Stopped> {
        self.growing(|table| {
            while !table.is_complete() {
                report(table.ball.radius() + 1);
                if !table.add_layer(limits)? {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Keeps the filter true to the table, even if `grow` is stopped.
    fn growing(
        &mut self,
        grow: impl FnOnce(&mut Self) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let (radius, outcome) = (self.ball.radius(), grow(self));
        if self.ball.radius() > radius {
            self.fill_filter();
        }
        outcome
    }

    /// False if there was no room for the whole layer.
    fn add_layer(&mut self, limits: &Limits) -> Result<bool, Stopped> {
        let room = self.room(limits.memory);
        let likely = self.ball.rim().end + self.next_layer(limits).min(room as f64) as usize + 1;
        self.ball.reserve(likely, room.min((limits.states + 1.0) as usize));
        let had_room = self.ball.widen(room, limits.watch)?;
        if !had_room {
            self.too_few = room;
        }
        Ok(had_room)
    }

    fn fill_filter(&mut self) {
        let size = self.ball.rim().end;
        self.filter = Vec::new();
        self.filter.resize(size * FILTER_BYTES / size_of::<u64>() + 1, 0);
        for number in 0..size {
            let (word, bits) = self.filter_bits(hash(self.ball.state(number)));
            self.filter[word] |= bits;
        }
    }

    /// The likely size of the next layer. It looks two layers back, as growth may alternate.
    fn next_layer(&self, limits: &Limits) -> f64 {
        let size = |back| self.ball.layer(self.ball.radius() - back).len() as f64;
        let growth = match self.ball.radius() {
            0 | 1 => self.ball.space().moves() as f64,
            _ => (size(0) / size(1)).max(size(1) / size(2)),
        };
        (size(0) * growth).min(limits.states - self.ball.rim().end as f64).max(0.0)
    }

    #[inline]
    fn filter_bits(&self, hash: u64) -> (usize, u64) {
        let word = ((hash >> 32) * self.filter.len() as u64) >> 32;
        (word as usize, 1 << (hash % 64) | 1 << (hash / 64 % 64))
    }
}
