//! What the engine searches: which slots, which moves, and which move may follow which.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Packing, View, Word};
use crate::message::Message;
use crate::model::Source;

/// The widest state that is searched.
const STATE_BITS: usize = u128::BITS as usize;
/// The most moves. The order in which they are tried is a table over pairs of codes.
const MOVES: usize = 63;

/// A piece that only spins, and that some move spins alone to any twist.
#[derive(Clone, Debug)]
struct Tip {
    slot: usize,
    codes: Vec<usize>,
}

/// A puzzle as the engine searches it: without its tips, and without sequences that others beat.
#[derive(Clone, Debug)]
pub struct SearchSpace {
    packing: Packing,
    tips: Vec<Tip>,
    followers: Vec<Vec<usize>>,
}

impl SearchSpace {
    /// The search of `packing`, unless it is too large for the engine.
    pub fn new(packing: Packing) -> Result<SearchSpace, Message> {
        let (bits, moves) = (packing.bits(), packing.moves().len());
        if bits > STATE_BITS || moves > MOVES {
            return Err(format!(
                "the puzzle has {bits} bits of state and {moves} moves, and a search engine takes \
                 {STATE_BITS} and {MOVES}; fewer moves, or a goal of fewer pieces, would shrink it"
            )
            .into());
        }
        let mut space = SearchSpace { tips: tips(&packing), packing, followers: Vec::new() };
        space.followers = space.find_followers();
        Ok(space)
    }

    /// The layout of states and codes.
    pub fn packing(&self) -> &Packing {
        &self.packing
    }

    /// The codes that are tried after this one, in rising order. Code 0 stands for the start.
    pub fn followers(&self, code: usize) -> &[usize] {
        &self.followers[code]
    }

    /// The bits that the search brings home: all but the tips'.
    pub fn mask(&self) -> u128 {
        let fields = self.slots().map(|slot| self.packing.fields()[slot]);
        fields.map(|field| ((1 << field.width()) - 1) << field.offset).sum()
    }

    /// The codes that turn the tips home from `state`. No solution has fewer such moves.
    pub fn finish(&self, state: Word) -> Vec<usize> {
        let (packing, goal) = (&self.packing, self.packing.goals()[0]);
        let homing = |Tip { slot, codes }: &Tip| {
            let after = |code| packing.value(packing.turned(state, code), *slot);
            codes.iter().copied().find(|&code| after(code) == packing.value(goal, *slot))
        };
        self.tips.iter().filter_map(homing).collect()
    }

    /// Each kind of piece that is searched, with its orbit first.
    pub(super) fn kinds(&self) -> Vec<(usize, usize)> {
        let orbits = self.slots().map(|slot| self.packing.fields()[slot].orbit).dedup();
        let kinds = |at: usize| (0..self.packing.orbits()[at].periods.len()).map(move |k| (at, k));
        orbits.flat_map(kinds).collect()
    }

    /// The view of everything that is searched.
    pub(super) fn whole(&self) -> View {
        View::of(&self.packing, &self.kinds())
    }

    fn slots(&self) -> impl Iterator<Item = usize> {
        (0..self.packing.fields().len()).filter(|&at| self.tips.iter().all(|tip| tip.slot != at))
    }

    /// Of all the shortest sequences to a state, the first in the order of codes is kept.
    fn find_followers(&self) -> Vec<Vec<usize>> {
        let packing = &self.packing;
        let effect = |codes: &[usize]| -> Vec<Source> {
            let trace = |slot: usize| {
                let twists = packing.orbits()[packing.fields()[slot].orbit].twists;
                codes.iter().rfold(Source { slot, twist: 0 }, |later, &code| {
                    let Source { slot, twist } = packing.moves()[code - 1].sources[later.slot];
                    Source { slot, twist: (twist + later.twist) % twists }
                })
            };
            self.slots().map(trace).collect()
        };
        let mut short = HashSet::from([effect(&[])]);
        let all = 1..=packing.moves().len();
        let useful = all.clone().filter(|&code| short.insert(effect(&[code]))).collect_vec();
        // Where a state is illegal, two moves that commute may be legal in one order only.
        let may_swap = packing.illegal().is_empty();
        let follows = |last: usize, next: usize| {
            let both = effect(&[last, next]);
            !(short.contains(&both) || may_swap && next < last && both == effect(&[next, last]))
        };
        let after = |last| useful.iter().copied().filter(|&next| follows(last, next)).collect();
        [useful.clone()].into_iter().chain(all.map(after)).collect()
    }
}

/// Every other move must leave a tip alone, or spin it just as it spins a piece that is searched.
/// Then what the tip needs in the end does not depend on how the rest was solved.
fn tips(packing: &Packing) -> Vec<Tip> {
    let spinners = packing.orbits().iter().filter(|orbit| orbit.slots.len() == 1);
    let spinners = spinners.map(|orbit| (orbit.slots.start, orbit.periods[0])).collect_vec();
    let spin = |code: usize, slot: usize| packing.moves()[code - 1].sources[slot].twist;
    let codes = || 1..=packing.moves().len();
    let own_codes = |slot: usize, period: usize| {
        let is_still =
            |(at, from): (usize, &Source)| at == slot || (from.slot, from.twist) == (at, 0);
        let is_own =
            |&code: &usize| packing.moves()[code - 1].sources.iter().enumerate().all(is_still);
        codes().filter(|&code| spin(code, slot) % period != 0).filter(is_own).collect_vec()
    };
    let tip = |&(slot, period): &(usize, usize)| {
        let own = own_codes(slot, period);
        let others = || codes().filter(|code| !own.contains(code));
        let leads = |&(leader, turns): &(usize, usize)| {
            let alike = |code| spin(code, slot) % period == spin(code, leader) % period;
            leader != slot && turns == period && others().all(alike)
        };
        let is_tied =
            others().all(|code| spin(code, slot) % period == 0) || spinners.iter().any(leads);
        let is_free = (1..period).all(|by| own.iter().any(|&code| spin(code, slot) % period == by));
        (is_tied && is_free).then_some(Tip { slot, codes: own })
    };
    let is_plain = packing.goals().len() == 1 && packing.illegal().is_empty();
    spinners.iter().filter(|_| is_plain).filter_map(tip).collect()
}
