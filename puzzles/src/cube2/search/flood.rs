//! Dijkstra's algorithm over all states, backward from a target and without a queue.

use std::{array, mem};

use num_traits::{PrimInt, WrappingSub};

use super::Target;
use super::coordinates::{Point, TRANSITIONS, TURNS};
use crate::cube2::{PERMUTATIONS, STATES, TWISTS, Turn};
use crate::watch::{Stopped, Watch};

const TURN_BITS: usize = 4;

/// A state's cost in the high bits, and the index of its first turn in the low four. So the smaller
/// entry is the better one, and a tie goes to the earlier turn. A narrower type is faster.
pub trait Entry: PrimInt + WrappingSub + From<u8> + Into<u32> {
    /// `None` if the target is out of reach.
    fn cost(self) -> Option<u32> {
        (self != Self::max_value()).then(|| self.into() >> TURN_BITS)
    }

    /// `None` at the target, and out of its reach.
    fn turn(self) -> Option<Turn> {
        Turn::ALL.get(self.into() as usize % (1 << TURN_BITS)).copied()
    }
}

impl Entry for u8 {}
impl Entry for u32 {}

/// The entry of every state, by [`Point::index`], when these turns have these costs.
pub fn flood<E: Entry>(
    turns: &[(Turn, E)],
    target: &Target,
    watch: &Watch,
) -> Result<Vec<E>, Stopped> {
    let twists_after = |turn| array::from_fn(|twist| TRANSITIONS.twist.after(twist as u16, turn));
    let mut flood = Flood {
        turns,
        twists: array::from_fn(twists_after),
        entries: vec![E::max_value(); STATES],
        reached_rows: vec![false; PERMUTATIONS],
    };
    let no_turn = !without_turn(E::max_value());
    target.for_each_state(&mut |cube| {
        flood.entries[Point::of(&cube).index()] = no_turn;
        flood.reached_rows[cube.permutation_rank()] = true;
    });

    // States within one cheapest turn of the lowest open cost cannot improve each other.
    let cheapest = turns.iter().map(|&(_, cost)| cost).min();
    let width = cheapest.expect("some turn is allowed") << TURN_BITS;
    let is_even = turns.is_sorted_by(|a, b| a.0.index() < b.0.index() && a.1 == b.1);
    let (mut lowest, mut expanded) = (Some(E::zero()), 0);
    while let Some(start) = lowest {
        watch.check()?;
        // Late in the search, far fewer states are left to reach than there are to expand.
        if is_even && expanded > STATES / 4 {
            lowest = flood.gather(start, width).then(|| start + width);
            continue;
        }
        let count = flood.expand(start, width);
        expanded += count;
        lowest = if count > 0 { Some(start + width) } else { flood.lowest_from(start) };
    }
    Ok(flood.entries)
}

fn without_turn<E: Entry>(entry: E) -> E {
    entry >> TURN_BITS << TURN_BITS
}

struct Flood<'a, E> {
    turns: &'a [(Turn, E)],
    /// The twist that each turn leads to, by turn first.
    twists: [[u16; TWISTS]; TURNS],
    /// One row of twists for each permutation.
    entries: Vec<E>,
    reached_rows: Vec<bool>,
}

impl<E: Entry> Flood<'_, E> {
    /// Steps back from each state whose entry is in the window, and counts them.
    /// A turn maps a row onto one other row, so the work stays in the cache.
    fn expand(&mut self, start: E, width: E) -> usize {
        let (rows, _) = self.entries.as_chunks_mut::<TWISTS>();
        let in_window = |entry: E| entry.wrapping_sub(&start) < width;
        let mut found = [(0, start); TWISTS];
        let mut all = 0;
        for permutation in 0..PERMUTATIONS {
            let row = &rows[permutation];
            let is_open = || row.iter().fold(false, |any, &entry| any | in_window(entry));
            if !self.reached_rows[permutation] || !is_open() {
                continue;
            }
            let mut count = 0;
            for (twist, &entry) in row.iter().enumerate() {
                found[count] = (twist as u16, without_turn(entry));
                count += usize::from(in_window(entry));
            }
            all += count;
            for &(turn, cost) in self.turns {
                let back = turn.inverse().index();
                let earlier = usize::from(TRANSITIONS.permutation.after(permutation as u16, back));
                self.reached_rows[earlier] = true;
                let (row, twists) = (&mut rows[earlier], &self.twists[back]);
                let step = cost << TURN_BITS | (turn.index() as u8).into();
                for &(twist, base) in &found[..count] {
                    let entry = &mut row[usize::from(twists[usize::from(twist)])];
                    *entry = (*entry).min(base + step);
                }
            }
        }
        all
    }

    /// Where all turns cost `width`: gives each unreached state its first turn into the window, and
    /// says whether any has one.
    fn gather(&mut self, start: E, width: E) -> bool {
        let (rows, _) = self.entries.as_chunks_mut::<TWISTS>();
        let (mut open, mut any) = ([0; TWISTS], false);
        for permutation in 0..PERMUTATIONS {
            let mut count = 0;
            for (twist, &entry) in rows[permutation].iter().enumerate() {
                open[count] = twist;
                count += usize::from(entry == E::max_value());
            }
            for &(turn, _) in self.turns {
                let later = TRANSITIONS.permutation.after(permutation as u16, turn.index());
                let (twists, later) = (&self.twists[turn.index()], rows[usize::from(later)]);
                let reached = (start + width) | (turn.index() as u8).into();
                for at in 0..mem::take(&mut count) {
                    let (twist, next) = (open[at], later[usize::from(twists[open[at]])]);
                    let leads_in = next.wrapping_sub(&start) < width;
                    rows[permutation][twist] = if leads_in { reached } else { E::max_value() };
                    (open[count], any) = (twist, any | leads_in);
                    count += usize::from(!leads_in);
                }
            }
        }
        any
    }

    fn lowest_from(&self, start: E) -> Option<E> {
        let unreached = E::max_value();
        let open = |&entry: &E| if entry < start { unreached } else { entry };
        let lowest = self.entries.iter().map(open).fold(unreached, E::min);
        (lowest != unreached).then(|| without_turn(lowest))
    }
}

/// The entries for the solved cube when every turn costs 1, which fit a byte.
pub fn half_turns() -> Vec<u8> {
    flood(&Turn::ALL.map(|turn| (turn, 1)), &Target::solved(), &Watch::default())
        .expect("nothing stops it")
}

/// Every state's distance from solved in half turns, by permutation rank and then twist rank.
pub fn distances() -> Vec<u8> {
    let entries = half_turns().into_iter();
    entries.map(|entry| entry >> TURN_BITS).collect()
}
