//! One memory's table: lower bounds on distance, indexed by a hash of the state.

use itertools::Itertools;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::field_map::FieldMap;
use super::{Packing, SearchSpace, View};
use crate::search::Ball;
use crate::watch::{Stopped, Watch};

/// The bits in a word of memory.
pub(super) const WORD_BITS: usize = 16;
/// The greatest distance that a table records or a search reaches. The engine counts in six bits,
/// and runs a few ahead.
pub(super) const FURTHEST: usize = 50;
/// How many address bits each bit of the state feeds. More gain next to nothing.
const FAN_OUT: usize = 3;

/// The states of a view that are nearest to the goal.
pub(super) struct Layers {
    pub view: View,
    /// By distance. Each layer is whole.
    pub states: Vec<Vec<u128>>,
    /// No state is further.
    pub is_complete: bool,
}

impl Layers {
    /// As many layers as make at most `limit` states.
    pub fn new(
        space: &SearchSpace,
        view: View,
        limit: usize,
        watch: &Watch,
    ) -> Result<Self, Stopped> {
        let (packing, seen) = (space.packing(), view.map(space.packing()));
        let goals = packing.goals().iter().map(|goal| seen.of(goal.low())).collect();
        let mut ball = Ball::new(view.space(packing, space.followers(0)), goals);
        let mut states = Vec::new();
        loop {
            watch.check()?;
            states.push(ball.rim().map(|number| *ball.state(number)).collect());
            let is_whole = states.len() < FURTHEST && ball.grow(limit);
            if !is_whole || ball.rim().is_empty() {
                return Ok(Layers { view, states, is_complete: is_whole });
            }
        }
    }

    /// The greatest distance within which there are at most `states` states, not counting those at it.
    pub fn reach(&self, states: usize) -> usize {
        let totals = self.states.iter().scan(0, |total, layer| {
            *total += layer.len();
            Some(*total)
        });
        let known = self.states.len() - usize::from(self.is_complete);
        totals.take_while(|&total| total <= states).count().min(known)
    }
}

/// A table. An entry stands for the least distance of the states that fall on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bank {
    /// What it sees of a state.
    pub view: View,
    /// For each bit of the state as seen, the address bits that it flips. An address counts bits,
    /// from the lowest of word 0, and is that of an entry's lowest.
    pub columns: Vec<u32>,
    /// An entry's width: 1, 2 or 4.
    pub entry_bits: usize,
    /// An entry of 0 says nothing. Any other, plus this, is a distance that the state has at least.
    pub base: usize,
    /// The memory.
    pub words: Vec<u16>,
}

impl Bank {
    /// A table of `words` words that tells distances up to `top`. Each `seed` gives another hash.
    pub(super) fn fill(
        packing: &Packing,
        layers: &Layers,
        (words, entry_bits, top): (usize, usize, usize),
        seed: usize,
    ) -> Bank {
        let places = entry_bits.ilog2()..(words * WORD_BITS).ilog2();
        let live = layers.view.live_bits(packing);
        let fan_out = if live.len() <= places.len() { 1 } else { FAN_OUT };
        let mut choices = places.map(|at| 1 << at).combinations(fan_out).collect_vec();
        choices.shuffle(&mut ChaCha8Rng::seed_from_u64(seed as u64));
        let mut columns = vec![0; packing.bits()];
        for (&bit, choice) in live.iter().zip(choices.iter().cycle()) {
            columns[bit] = choice.iter().sum();
        }

        let full = (1 << entry_bits) - 1;
        let (view, base) = (layers.view.clone(), top.saturating_sub(full));
        let blank = (0..WORD_BITS).step_by(entry_bits).map(|at| ((top - base) as u16) << at).sum();
        let mut bank = Bank { view, columns, entry_bits, base, words: vec![blank; words] };
        let hash = FieldMap::new(packing, |slot, seen| bank.flips(packing, slot, seen).into());
        // The nearest states are written last, so a shared entry keeps the least distance.
        for (distance, layer) in layers.states[..top].iter().enumerate().rev() {
            let entry = distance.saturating_sub(base) as u16;
            for &state in layer {
                let address = hash.of(state) as usize;
                let (word, at) = (&mut bank.words[address / WORD_BITS], address % WORD_BITS);
                *word = *word & !((full as u16) << at) | entry << at;
            }
        }
        bank
    }

    fn flips(&self, packing: &Packing, slot: usize, seen: usize) -> u32 {
        let field = &packing.fields()[slot];
        let set = (0..field.width()).filter(|bit| seen >> bit & 1 == 1);
        set.fold(0, |address, bit| address ^ self.columns[field.offset + bit])
    }

    /// What a slot's value adds to a state's address, by XOR.
    pub fn address_part(&self, packing: &Packing, slot: usize, value: usize) -> u32 {
        self.flips(packing, slot, self.view.seen(&packing.fields()[slot], value))
    }

    /// The greatest entry of a state that may yet be solved in `moves` moves.
    pub fn ceiling(&self, moves: usize) -> usize {
        moves.saturating_sub(self.base).min((1 << self.entry_bits) - 1)
    }

    /// The least distance that a state with this address can have.
    #[inline]
    pub(super) fn bound(&self, address: usize) -> usize {
        let word = usize::from(self.words[address / WORD_BITS]);
        match word >> (address % WORD_BITS) & ((1 << self.entry_bits) - 1) {
            0 => 0,
            entry => self.base + entry,
        }
    }
}
