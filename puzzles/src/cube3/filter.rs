//! Which states are near a phase's goal: a Bloom filter for each distance.
//!
//! A search only asks whether a state is within so many moves. Far from the goal nearly all are,
//! so only the few that are near need storing. A wrong yes costs a node; a no is always right.

use super::phase::{Phase, Values, bits};

/// This gives about one wrong yes in 100.
const STATES_PER_WORD: usize = 5;
const FEWEST_WORDS: usize = 64;
/// 64 MiB.
const MOST_WORDS: usize = 1 << 23;

/// A set of reduced states. Each sets four bits of one word, so a question is one read.
pub struct Filter(pub Vec<u64>);

impl Filter {
    /// An empty filter with room for so many states.
    pub fn new(states: usize) -> Filter {
        Filter(vec![0; (states / STATES_PER_WORD).clamp(FEWEST_WORDS, MOST_WORDS)])
    }

    pub fn insert(&mut self, reduced: &[Values]) {
        let places: Vec<_> = reduced.iter().map(|&state| self.place(hash(state))).collect();
        for (word, mark) in places {
            self.0[word] |= mark;
        }
    }

    #[inline(always)]
    fn place(&self, hash: u64) -> (usize, u64) {
        let bit = |shift: u32| 1 << (hash >> shift & 63);
        let word = ((hash >> 32) * self.0.len() as u64) >> 32;
        (word as usize, bit(0) | bit(6) | bit(12) | bit(18))
    }

    #[inline]
    pub fn may_hold(&self, reduced: Values) -> bool {
        let (word, mark) = self.place(hash(reduced));
        self.0[word] & mark == mark
    }

    /// Those of `steps` whose ends it may hold.
    #[inline(always)]
    pub fn select(&self, phase: &Phase, steps: u32, after: impl Fn(usize) -> Values) -> u32 {
        // Most of the time goes on cache misses. In a short loop of their own, they overlap.
        let (mut places, mut count) = ([(0, 0); 18], 0);
        for step in bits(steps) {
            places[count] = self.place(hash(phase.reduced(after(step))));
            count += 1;
        }
        let mut held = 0;
        for (step, &(word, mark)) in bits(steps).zip(&places) {
            held |= u32::from(self.0[word] & mark == mark) << step;
        }
        held
    }
}

#[inline(always)]
fn hash([first, second, third]: Values) -> u64 {
    let key = u64::from(first) << 32 | u64::from(second) << 16 | u64::from(third);
    let product = u128::from(key ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
