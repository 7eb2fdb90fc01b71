//! The states around the goal, with their exact distances, within a limit on memory.

use super::packing::Packing;
use crate::search::Ball;
use crate::search::numbering::hash;
use crate::watch::{Stopped, Watch};

/// Steps whose lookups overlap.
pub const LANES: usize = u32::BITS as usize;
/// With so many bytes a state, the sieve lets through one stranger in fifty.
const SIEVE_BYTES: usize = 2;
/// What adding a state costs, in states that a search merely looks up.
const COST_OF_A_STATE: f64 = 4.0;

pub struct PruningTable<P: Packing> {
    pub ball: Ball<P>,
    /// Two bits for each state of the ball. Most lookups end here, in the cache.
    sieve: Vec<u64>,
    /// The most states that the memory holds.
    room: usize,
    /// No fewer than the states that there are.
    states: f64,
    is_full: bool,
}

impl<P: Packing> PruningTable<P> {
    pub fn new(space: P, goals: Vec<P::State>, states: f64, memory: usize) -> Self {
        let room = (memory / Self::bytes_per_state(&space)).min(i32::MAX as usize);
        let ball = Ball::new(space, goals);
        let mut near = PruningTable { ball, sieve: Vec::new(), room, states, is_full: false };
        near.fill_sieve();
        near
    }

    pub fn bytes_per_state(space: &P) -> usize {
        Ball::<P>::BYTES_PER_STATE + SIEVE_BYTES + space.extra_bytes()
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

    /// A bit for each of up to [`LANES`] steps that may lead from `state` into the ball.
    #[inline]
    pub fn sift(&self, state: &P::State, steps: &[usize]) -> u32 {
        let mut hashes = [0; LANES];
        for (place, &step) in hashes.iter_mut().zip(steps) {
            *place = self.ball.space().after(state, step).map_or(0, |next| hash(&next));
        }
        // A loop of its own has no branch that waits for a lookup.
        hashes[..steps.len()].iter().rev().fold(0, |passed, &hash| {
            let (word, bits) = self.mesh(hash);
            passed << 1 | u32::from(self.sieve[word] & bits == bits)
        })
    }

    /// What the next layer would cost, in lookups, if it is likely to fit.
    pub fn cost_of_widening(&self) -> Option<f64> {
        let (rim, next) = (self.ball.rim().len() as f64, self.next_layer());
        let fits = !self.is_full && self.ball.rim().end as f64 + next <= self.room as f64;
        let tried = rim * self.ball.space().steps().branching;
        (fits && !self.is_complete()).then_some(tried + next * COST_OF_A_STATE)
    }

    /// Adds a layer, and says whether there was room.
    pub fn widen(&mut self, watch: &Watch) -> Result<bool, Stopped> {
        self.ball.reserve((self.ball.rim().end + self.next_layer() as usize + 1).min(self.room));
        self.is_full = !self.ball.widen(self.room, watch)?;
        Ok(!self.is_full)
    }

    /// Must follow [`PruningTable::widen`] before [`PruningTable::sift`] is asked.
    pub fn fill_sieve(&mut self) {
        let size = self.ball.rim().end;
        self.sieve.clear();
        self.sieve.resize(size * SIEVE_BYTES / size_of::<u64>() + 1, 0);
        for number in 0..size {
            let (word, bits) = self.mesh(hash(self.ball.state(number)));
            self.sieve[word] |= bits;
        }
    }

    /// The likely size of the next layer. Two layers back, as growth may alternate.
    fn next_layer(&self) -> f64 {
        let size = |back| self.ball.layer(self.ball.radius() - back).len() as f64;
        let growth = match self.ball.radius() {
            0 | 1 => self.ball.space().moves() as f64,
            _ => (size(0) / size(1)).max(size(1) / size(2)),
        };
        (size(0) * growth).min(self.states - self.ball.rim().end as f64).max(0.0)
    }

    #[inline]
    fn mesh(&self, hash: u64) -> (usize, u64) {
        let word = ((hash >> 32) * self.sieve.len() as u64) >> 32;
        (word as usize, 1 << (hash % 64) | 1 << (hash / 64 % 64))
    }
}
