//! States of any size, as a code for each slot. A move rewrites only the slots that it changes.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;

use super::packing::Packing;
use super::steps::Steps;
use crate::model::{Mechanism, OrbitShape, Piece, Source};
use crate::search::Space;

/// What the allocator adds to each state.
const ALLOCATION_BYTES: usize = 24;

/// A number for a kind of piece and its twist.
pub trait Code: Copy + Eq + Hash + Into<usize> + TryFrom<usize> + Send + Sync {
    fn of(number: usize) -> Self {
        Self::try_from(number).ok().expect("the type was chosen to hold every code")
    }
}

impl Code for u8 {}
impl Code for u16 {}

/// One slot that a move changes.
struct Change {
    to: u16,
    from: u16,
    /// Where this orbit's codes start in [`Sparse::twisted`], for the twist that is gained.
    table: u32,
}

pub struct Sparse<C> {
    steps: Steps,
    /// By step.
    changes: Vec<Vec<Change>>,
    twisted: Vec<C>,
    /// For each orbit, its slots and the first code of each kind.
    codes: Vec<(Range<usize>, Vec<usize>)>,
    /// Slots, each with codes that it may not hold.
    illegal: Vec<(usize, Range<usize>)>,
}

/// The most codes that one orbit needs.
pub fn most_codes(orbits: &[OrbitShape]) -> usize {
    orbits.iter().map(|orbit| orbit.periods.iter().sum()).max().unwrap_or(0)
}

impl<C: Code> Sparse<C> {
    /// `orbits` are the mechanism's, with the twists that the search ignores left out.
    pub fn new(mechanism: &Mechanism, orbits: &[OrbitShape], steps: Steps) -> Self {
        let firsts = |orbit: &OrbitShape| {
            let ends = orbit.periods.iter().scan(0, |end, period| {
                *end += period;
                Some(*end)
            });
            (orbit.slots.clone(), [0].into_iter().chain(ends).collect_vec())
        };
        let codes = orbits.iter().map(firsts).collect_vec();
        let orbit_of = |slot: usize| codes.partition_point(|(slots, _)| slots.end <= slot);

        let (mut twisted, mut tables) = (Vec::new(), HashMap::default());
        let mut change = |(to, &Source { slot: from, twist }): (usize, &Source)| {
            let orbit = orbit_of(to);
            let table = *tables.entry((orbit, twist)).or_insert_with(|| {
                let start = twisted.len() as u32;
                for (&first, &period) in codes[orbit].1.iter().zip(&orbits[orbit].periods) {
                    twisted.extend((0..period).map(|own| C::of(first + (own + twist) % period)));
                }
                start
            });
            Change { to: to as u16, from: from as u16, table }
        };
        let mut changes_of = |&index: &usize| {
            let sources = mechanism.moves[index].sources.iter().enumerate();
            sources
                .filter(|(to, from)| from.slot != *to || from.twist != 0)
                .map(&mut change)
                .collect()
        };
        let changes = steps.moves.iter().map(&mut changes_of).collect();
        let illegal = mechanism.illegal.iter().map(|illegal| {
            let (firsts, kind) = (&codes[orbit_of(illegal.slot)].1, usize::from(illegal.kind));
            (illegal.slot, firsts[kind]..firsts[kind + 1])
        });
        Sparse { illegal: illegal.collect(), steps, changes, twisted, codes }
    }
}

impl<C: Code> Space for Sparse<C> {
    type State = Box<[C]>;

    fn moves(&self) -> usize {
        self.changes.len()
    }

    fn after(&self, state: &Box<[C]>, step: usize) -> Option<Box<[C]>> {
        let mut next = state.clone();
        for &Change { to, from, table } in &self.changes[step] {
            next[usize::from(to)] = self.twisted[table as usize + state[usize::from(from)].into()];
        }
        let is_illegal =
            self.illegal.iter().any(|(slot, codes)| codes.contains(&next[*slot].into()));
        (!is_illegal).then_some(next)
    }

    fn follows(&self, last: usize, step: usize) -> bool {
        self.steps.follows(last, step)
    }
}

impl<C: Code> Packing for Sparse<C> {
    fn pack(&self, pieces: &[Piece]) -> Box<[C]> {
        let codes = self.codes.iter().flat_map(|(slots, firsts)| {
            let code = |piece: &Piece| firsts[usize::from(piece.kind)] + usize::from(piece.twist);
            pieces[slots.clone()].iter().map(code)
        });
        codes.map(C::of).collect()
    }

    fn extra_bytes(&self) -> usize {
        self.codes.last().map_or(0, |(slots, _)| slots.end) * size_of::<C>() + ALLOCATION_BYTES
    }

    fn move_table_bytes(&self) -> usize {
        let changes: usize = self.changes.iter().map(|changes| size_of_val(&changes[..])).sum();
        changes + size_of_val(&self.twisted[..])
    }

    fn steps(&self) -> &Steps {
        &self.steps
    }
}
