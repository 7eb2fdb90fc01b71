//! Pruning tables as Bloom filters: one for the states within each distance of a goal.
//!
//! A search only asks whether a state is within so many moves. Far from the goal nearly all are,
//! so only the few that are near need storing. A wrong yes costs a node; a no is always right.

use super::moves::MoveSet;

/// The most nodes whose children are looked up together.
pub const BATCH: usize = 12;

/// Some moves for each node of a batch.
pub type Batch = [MoveSet; BATCH];

/// Room for the look-ups of a batch.
#[derive(Default)]
pub struct Lookups(Vec<Lookup>);

struct Lookup {
    mark: u64,
    word: u32,
    node: u8,
    index: u8,
}

/// This gives about one wrong yes in 100.
const STATES_PER_WORD: usize = 5;
const FEWEST_WORDS: usize = 256;
/// 64 MiB.
const MOST_WORDS: usize = 1 << 23;

/// A set of hashes. Each sets four bits of one word, so a look-up is one read.
pub struct Filter(pub Vec<u64>);

impl Filter {
    /// An empty filter with room for so many states.
    pub fn new(states: usize) -> Filter {
        Filter(vec![0; (states / STATES_PER_WORD).clamp(FEWEST_WORDS, MOST_WORDS)])
    }

    pub fn insert(&mut self, hashes: &[u64]) {
        for &hash in hashes {
            let word = self.word(hash);
            self.0[word] |= mark(hash);
        }
    }

    #[inline(always)]
    fn word(&self, hash: u64) -> usize {
        (((hash >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn may_hold(&self, hash: u64) -> bool {
        !self.0[self.word(hash)] & mark(hash) == 0
    }

    /// Of each node's moves, keeps those that lead to a state which it may hold.
    #[inline(always)]
    pub fn select<Node, HashAfter: Fn(usize) -> u64>(
        &self,
        nodes: &[Node],
        moves: &mut Batch,
        Lookups(lookups): &mut Lookups,
        hashes: impl Fn(&Node) -> HashAfter,
    ) {
        lookups.clear();
        for (place, (node, mut left)) in nodes.iter().zip(*moves).enumerate() {
            if left == 0 {
                continue;
            }
            let hash_after = hashes(node);
            // An iterator of known length lets `extend` make room just once.
            lookups.extend((0..left.count_ones()).map(
                #[inline(always)]
                |_| {
                    let index = left.trailing_zeros() as u8;
                    left &= left.wrapping_sub(1);
                    let hash = hash_after(index.into());
                    Lookup {
                        mark: mark(hash),
                        word: self.word(hash) as u32,
                        node: place as u8,
                        index,
                    }
                },
            ));
        }
        // Most of the time goes on cache misses. In a short loop of their own, they overlap.
        for &Lookup { mark, word, node, index } in &*lookups {
            moves[usize::from(node)] ^= MoveSet::from(!self.0[word as usize] & mark != 0) << index;
        }
    }
}

#[inline(always)]
fn mark(hash: u64) -> u64 {
    let bit = |shift: u32| 1 << (hash >> shift & 63);
    bit(0) | bit(6) | bit(12) | bit(18)
}

/// Spreads a key's bits over a hash.
#[inline(always)]
pub fn mix(key: u64) -> u64 {
    let product = u128::from(key ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
