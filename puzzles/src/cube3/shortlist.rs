//! The best solutions so far.

use std::collections::BTreeMap;

use super::solution::{Seen, Solution};

/// Holds up to so many distinct solutions. Among equally long ones, the earlier found come first.
pub struct Shortlist {
    room: usize,
    by_length_and_age: BTreeMap<(usize, usize), Solution>,
    offered: usize,
    seen: Seen,
}

impl Shortlist {
    pub fn new(room: usize) -> Shortlist {
        Shortlist { room, by_length_and_age: BTreeMap::new(), offered: 0, seen: Seen::default() }
    }

    pub fn offer(&mut self, solution: Solution) {
        self.offered += 1;
        let is_better = self.to_beat().is_none_or(|length| solution.length < length);
        if is_better && (self.room == 1 || (self.seen.insert(&solution) && !solution.has_loop())) {
            self.by_length_and_age.insert((solution.length, self.offered), solution);
            if self.by_length_and_age.len() > self.room {
                self.by_length_and_age.pop_last();
            }
        }
    }

    /// The length of the shortest.
    pub fn best(&self) -> Option<usize> {
        self.by_length_and_age.keys().next().map(|&(length, _)| length)
    }

    /// The length of the longest, once there is no more room.
    pub fn to_beat(&self) -> Option<usize> {
        let longest = self.by_length_and_age.keys().next_back().map(|&(length, _)| length);
        longest.filter(|_| self.by_length_and_age.len() == self.room)
    }

    /// Shortest first.
    pub fn into_solutions(self) -> impl Iterator<Item = Solution> {
        self.by_length_and_age.into_values()
    }
}
