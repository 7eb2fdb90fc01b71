//! Solutions, and telling new ones from those already found.

use std::hash::BuildHasher;

use foldhash::{HashSet, quality::FixedState};
use itertools::Itertools;

use super::{cubie::Cubie, turn::FaceTurn};
use crate::cube2::Face;
use crate::model::Metric;

/// Turns that solve a cube.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Every turn, the free ones included.
    pub turns: Vec<FaceTurn>,
    /// What they count in the tables' metric, without the free ones.
    pub length: usize,
    /// Whether the first turn is a free U turn, and whether the last is.
    pub free: [bool; 2],
}

impl Solution {
    /// Puts opposite faces in the order U R F D L B. With `auf`, a U turn at either end is free.
    pub fn new(mut turns: Vec<FaceTurn>, auf: bool, metric: Metric) -> Solution {
        turns.chunk_by_mut(|a, b| a.axis() == b.axis()).for_each(<[_]>::sort_unstable);
        let is_free = |turn: &FaceTurn| auf && turn.face() == Face::U;
        if let [_, .., up, down] = &mut turns[..]
            && is_free(up)
            && down.face() == Face::D
        {
            std::mem::swap(up, down);
        }
        let mut ends = turns.iter();
        let free = [ends.next(), ends.next_back()].map(|turn| turn.is_some_and(is_free));
        let mut solution = Solution { turns, length: 0, free };
        solution.length = FaceTurn::length(solution.counted(), metric);
        solution
    }

    /// The turns that are not free.
    pub fn counted(&self) -> &[FaceTurn] {
        &self.turns[usize::from(self.free[0])..self.turns.len() - usize::from(self.free[1])]
    }

    /// Whether the cube comes back to an earlier state, so that some turns could just be left out.
    pub(super) fn has_loop(&self) -> bool {
        let states = self.turns.iter().scan(Cubie::SOLVED, |cube, &turn| {
            *cube = cube.turned(turn);
            Some(*cube)
        });
        !states.chain([Cubie::SOLVED]).all_unique()
    }
}

/// The solutions found so far, as 64-bit hashes. Those that differ only in free turns are the same.
#[derive(Default)]
pub struct Seen(HashSet<u64>);

impl Seen {
    /// Adds a solution, and says whether it is new.
    pub fn insert(&mut self, solution: &Solution) -> bool {
        self.0.insert(FixedState::default().hash_one(solution.counted()))
    }
}
