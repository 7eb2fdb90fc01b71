//! What the engine searches: which slots, which moves, and which move may follow which.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Packing, View, Word};
use crate::message::Message;
use crate::model::Source;
use crate::search::move_order::MoveOrder;
use crate::search::tips::{Tip, tips};

/// The widest state that is searched.
const STATE_BITS: usize = u128::BITS as usize;
/// The most moves. The order in which they are tried is a table over pairs of codes.
const MOVES: usize = 63;

/// A puzzle as the engine searches it: without its tips, and without redundant sequences.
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
        let (parts, all) = ((packing.orbits(), packing.moves()), (0..moves).collect_vec());
        let tips = tips(parts, &all, !packing.illegal().is_empty(), packing.goals().len());
        let mut space = SearchSpace { tips, packing, followers: Vec::new() };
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

    /// The bits that the search solves: all but the tips'.
    pub fn mask(&self) -> u128 {
        let fields = self.slots().map(|slot| self.packing.fields()[slot]);
        fields.map(|field| ((1 << field.width()) - 1) << field.offset).sum()
    }

    /// The codes that turn the tips home from `state`. No solution has fewer such moves.
    pub fn finish(&self, state: Word) -> Vec<usize> {
        let (packing, goal) = (&self.packing, self.packing.goals()[0]);
        let twist = |state, slot: usize| packing.fields()[slot].split(packing.value(state, slot)).1;
        let homing =
            |tip: &Tip| Some(tip.finish(twist(state, tip.slot), twist(goal, tip.slot))? + 1);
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

    /// What a sequence does to the slots that are searched.
    fn effect(&self, codes: &[usize]) -> Vec<Source> {
        let packing = &self.packing;
        let trace = |slot: usize| {
            let twists = packing.orbits()[packing.fields()[slot].orbit].twists;
            codes.iter().rfold(Source { slot, twist: 0 }, |later, &code| {
                let Source { slot, twist } = packing.moves()[code - 1].sources[later.slot];
                Source { slot, twist: (twist + later.twist) % twists }
            })
        };
        self.slots().map(trace).collect()
    }

    /// The tables are chosen with these, so a change here costs flashed boards their tables.
    fn find_followers(&self) -> Vec<Vec<usize>> {
        let mut short = HashSet::from([self.effect(&[])]);
        let all = 1..=self.packing.moves().len();
        let useful = all.clone().filter(|&code| short.insert(self.effect(&[code]))).collect_vec();
        let order = ByEffect { space: self, short };
        let after =
            |last| useful.iter().copied().filter(|&next| order.may_follow(last, next)).collect();
        [useful.clone()].into_iter().chain(all.map(after)).collect()
    }
}

/// The engine wants only one solution, so it compares sequences by what they do.
struct ByEffect<'a> {
    space: &'a SearchSpace,
    /// What no move does, and what each single one does.
    short: HashSet<Vec<Source>>,
}

impl MoveOrder for ByEffect<'_> {
    fn merge(&self, last: usize, next: usize) -> bool {
        self.short.contains(&self.space.effect(&[last, next]))
    }

    fn commute(&self, last: usize, next: usize) -> bool {
        self.space.effect(&[last, next]) == self.space.effect(&[next, last])
    }

    fn has_illegal_states(&self) -> bool {
        !self.space.packing.illegal().is_empty()
    }
}
