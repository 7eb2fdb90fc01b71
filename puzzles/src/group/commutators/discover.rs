//! Finds an orbit's pure commutators from nothing but the moves.
//!
//! If A and B disturb exactly one slot in common, `[A, B]` is a 3-cycle or a pair of twists. So we
//! pair moves with conjugates of moves, and try the pairs that overlap least. Where none overlaps
//! in just one slot, the results that move the fewest pieces take the moves' place, and we repeat.

use std::collections::{BTreeMap, BinaryHeap};
use std::hash::BuildHasher;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::effect::Effect;
use super::element::{Element, LONGEST};
use crate::group::alg::Alg;
use crate::group::ball::Ball;
use crate::group::{Budget, Error};
use crate::model::algebra::{Action, Alphabet, Motion, Perm, Turn};
use crate::watch::{Stopped, Watch};

const ROUNDS: usize = 6;
/// A 3-cycle this short ends the search. After a longer one, one more round looks for a shorter.
const SHORT: usize = 12;
/// The work allowed for comparing pairs in one round, in slots.
const EFFORT: usize = 100_000_000;
const MOST_SETUPS: usize = 6000;
const MOST_PAIRS: usize = 20_000_000;
/// Pairs whose commutators are worked out in one round.
const TRIALS: usize = 1500;
/// Elements that one round hands to the next.
const SURVIVORS: usize = 40;
/// What an element takes beside its permutation.
const ELEMENT_BYTES: usize = 100;

/// The shortest alg found for each pure effect.
pub type Seeds = BTreeMap<Effect, (usize, Arc<Alg>)>;

/// Searches `action`, whose first points are those of `motion`.
pub fn seeds(
    motion: &Motion,
    action: &Action,
    alphabet: &Alphabet,
    budget: Budget,
) -> Result<Seeds, Error> {
    let of_turn = |turn| Element::word(vec![turn], action.perm(&[turn]), alphabet);
    let moves = short_turns(alphabet).map(of_turn).collect_vec();
    let setups = EFFORT / (moves.len().max(SURVIVORS).pow(2) * action.layout.slots());
    let setups = setups.min(MOST_SETUPS).max(alphabet.moves().len() + 1);
    // Each setup and each trial is held about twice: in itself, and as a power.
    let element = Perm::bytes(action.layout.points()) + ELEMENT_BYTES;
    budget.check(2 * (setups + 2 * TRIALS) * element)?;
    let watch = budget.watch;
    let setups = Ball::of_perms(action, alphabet.moves(), setups, watch)?;
    let mut search = Discovery {
        motion,
        action,
        alphabet,
        setups: &setups,
        watch,
        seeds: Seeds::new(),
        impure: Vec::new(),
    };
    for index in 1..setups.size() {
        watch.check()?;
        let word = alphabet.word(setups.word(index));
        search.note(Element::word(word, setups.perm(index), alphabet));
    }
    let mut pool = Vec::new();
    for _ in 0..ROUNDS {
        let had_cycle = !pool.is_empty() && search.shortest_cycle().is_some();
        let firsts = moves.iter().chain(&pool).collect_vec();
        search.round(&firsts, if pool.is_empty() { &moves } else { &pool })?;
        pool = search.survivors();
        if had_cycle || pool.is_empty() || search.shortest_cycle().is_some_and(|n| n <= SHORT) {
            break;
        }
    }
    Ok(search.seeds)
}

/// Each generator by up to two steps either way.
fn short_turns(alphabet: &Alphabet) -> impl Iterator<Item = Turn> {
    let turns = (0..alphabet.generators.len()).cartesian_product([1, -1, 2, -2]);
    turns.flat_map(|(generator, amount)| alphabet.word([Turn::new(generator, amount)])).unique()
}

/// The commutator of one element with the conjugate of another, before it is worked out.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Pair {
    overlap: usize,
    length: usize,
    setup: usize,
    first: usize,
    second: usize,
}

struct Discovery<'a> {
    motion: &'a Motion,
    action: &'a Action,
    alphabet: &'a Alphabet,
    setups: &'a Ball<'a>,
    watch: &'a Watch,
    seeds: Seeds,
    /// Elements that disturb the orbit but are not pure, each with the number of slots that it moves.
    impure: Vec<(usize, Element)>,
}

impl Discovery<'_> {
    fn round(&mut self, firsts: &[&Element], seconds: &[Element]) -> Result<(), Stopped> {
        let layout = &self.action.layout;
        let mut couriers = HashMap::default();
        for pair in self.promising_pairs(firsts, seconds)? {
            self.watch.check()?;
            let (setup, perm) = (self.setups.word(pair.setup), self.setups.perm(pair.setup));
            let a = firsts[pair.first];
            let b = seconds[pair.second].conjugated(&setup, &perm, self.alphabet);
            self.note(Element::commutator(a, &b));
            if pair.overlap > 1 || self.motion.twists == 1 {
                continue;
            }
            // Two that bring the same piece to the shared slot differ by a twist there.
            let shared = (&a.support(layout) & &b.support(layout)).minimum().expect("they overlap");
            let origin = layout.slot_of(b.perm.source(layout.first(shared)));
            let other = couriers.entry((pair.first, shared, origin)).or_insert_with(|| b.clone());
            self.note(Element::commutator(a, &other.undone_then(&b, self.alphabet)));
        }
        Ok(())
    }

    /// The pairs that meet in the orbit: those that overlap least, and the shortest.
    fn promising_pairs(
        &self,
        firsts: &[&Element],
        seconds: &[Element],
    ) -> Result<Vec<Pair>, Stopped> {
        let layout = &self.action.layout;
        let first_supports = firsts.iter().map(|a| a.support(layout)).collect_vec();
        let second_slots =
            seconds.iter().map(|b| b.support(layout).ones().collect_vec()).collect_vec();
        let mut tightest = Shortlist::new(TRIALS, |pair| (pair.overlap, pair.length));
        let mut shortest = Shortlist::new(TRIALS / 3, |pair| (pair.length, pair.overlap));
        let mut seen = HashSet::default();
        for (setup, second) in (0..self.setups.size()).cartesian_product(0..seconds.len()) {
            if seen.len() * firsts.len() > MOST_PAIRS {
                break;
            } else if second == 0 {
                self.watch.check()?;
            }
            let sources = self.setups.state(setup);
            let origin = |&slot: &usize| layout.slot_of(sources[layout.first(slot)].into());
            let mut support = FixedBitSet::with_capacity(layout.slots());
            support.extend(second_slots[second].iter().map(origin));
            if !seen.insert(FixedState::default().hash_one((second, &support))) {
                continue;
            }
            let conjugate_length = seconds[second].length + 2 * self.setups.word(setup).len();
            for (first, other) in first_supports.iter().enumerate() {
                let meets =
                    support.intersection(other).next().is_some_and(|slot| slot < self.motion.slots);
                let length = 2 * (firsts[first].length + conjugate_length);
                if meets && length <= LONGEST {
                    let overlap = support.intersection_count(other);
                    let pair = Pair { overlap, length, setup, first, second };
                    tightest.offer(pair);
                    shortest.offer(pair);
                }
            }
        }
        Ok(tightest.pairs().chain(shortest.pairs()).unique().collect())
    }

    /// Files an element and its powers as seeds, or for the next round.
    fn note(&mut self, element: Element) {
        for element in element.powers().into_iter().chain([element]) {
            let slots = element.support(&self.action.layout).ones().collect_vec();
            if let Some(effect) = Effect::of(self.motion, &element.perm, &slots) {
                let length = self.alphabet.length(&element.alg.word(self.alphabet));
                if self.seeds.get(&effect).is_none_or(|&(known, _)| length < known) {
                    self.seeds.insert(effect, (length, element.alg));
                }
            } else if slots.first().is_some_and(|&slot| slot < self.motion.slots) {
                self.impure.push((slots.len(), element));
            }
        }
    }

    /// The elements that disturb least, and beside them the shortest of each larger size.
    fn survivors(&mut self) -> Vec<Element> {
        self.impure.sort_by_key(|(size, element)| (*size, element.length));
        let by_size = self
            .impure
            .drain(..)
            .unique_by(|(_, element)| element.perm.clone())
            .chunk_by(|(size, _)| *size);
        let mut record = usize::MAX;
        let mut survivors = Vec::new();
        for (_, elements) in &by_size {
            let bound = record;
            for (_, element) in elements.take(SURVIVORS / 5).filter(|(_, e)| e.length <= bound) {
                record = record.min(element.length);
                survivors.push(element);
            }
        }
        survivors.truncate(SURVIVORS);
        survivors
    }

    fn shortest_cycle(&self) -> Option<usize> {
        let cycles = self.seeds.iter().filter(|(effect, _)| matches!(effect, Effect::Cycle(_)));
        cycles.map(|(_, (length, _))| *length).min()
    }
}

/// Keeps the pairs that rank lowest.
struct Shortlist {
    room: usize,
    rank: fn(&Pair) -> (usize, usize),
    kept: BinaryHeap<((usize, usize), Pair)>,
}

impl Shortlist {
    fn new(room: usize, rank: fn(&Pair) -> (usize, usize)) -> Shortlist {
        Shortlist { room, rank, kept: BinaryHeap::new() }
    }

    fn offer(&mut self, pair: Pair) {
        let rank = (self.rank)(&pair);
        if self.kept.len() < self.room {
            self.kept.push((rank, pair));
        } else if let Some(mut worst) = self.kept.peek_mut().filter(|worst| rank < worst.0) {
            *worst = (rank, pair);
        }
    }

    fn pairs(self) -> impl Iterator<Item = Pair> {
        self.kept.into_sorted_vec().into_iter().map(|(_, pair)| pair)
    }
}
