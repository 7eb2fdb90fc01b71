//! A table of distances, filled breadth first and only as far as questions require.

use super::Indexed;
use crate::watch::{Stopped, Watch};

/// The entry of a state that the search has not come to.
pub const UNREACHED: u8 = u8::MAX;

/// How far each state is from the nearest goal.
#[derive(Clone, Debug)]
pub struct Distances<S: Indexed> {
    space: S,
    entries: Vec<u8>,
    rim: Vec<S::State>,
    counts: Vec<usize>,
}

impl<S: Indexed> Distances<S> {
    /// A table that knows only the goals, which differ.
    pub fn new(space: S, goals: Vec<S::State>) -> Self {
        let mut entries = vec![UNREACHED; space.size()];
        goals.iter().for_each(|goal| entries[space.index(goal)] = 0);
        Distances { space, entries, counts: vec![goals.len()], rim: goals }
    }

    /// Completes the table.
    pub fn fill(&mut self, watch: &Watch) -> Result<(), Stopped> {
        while self.widen() {
            watch.check()?;
        }
        Ok(())
    }

    /// The complete table. It cannot be stopped, so it is for small spaces.
    pub fn filled(mut self) -> Self {
        while self.widen() {}
        self
    }

    /// Finds the states that are one move further out, and says whether there were any.
    pub fn widen(&mut self) -> bool {
        let distance = self.counts.len() as u8;
        for state in std::mem::take(&mut self.rim) {
            for next in (0..self.space.moves()).filter_map(|step| self.space.after(&state, step)) {
                let entry = &mut self.entries[self.space.index(&next)];
                if *entry == UNREACHED {
                    *entry = distance;
                    self.rim.push(next);
                }
            }
        }
        self.counts.extend(Some(self.rim.len()).filter(|&count| count > 0));
        !self.rim.is_empty()
    }

    /// The furthest states so far; none once the table is complete.
    pub fn rim(&self) -> &[S::State] {
        &self.rim
    }

    /// How many states lie at each distance.
    pub fn counts(&self) -> &[usize] {
        &self.counts
    }

    /// The distances, by index.
    pub fn bytes(&self) -> &[u8] {
        &self.entries
    }

    /// A state's distance, or [`UNREACHED`].
    #[inline]
    pub fn get(&self, state: &S::State) -> u8 {
        self.entries[self.space.index(state)]
    }

    /// Of the shortest ways from a state in the table to a goal, the first in the moves' order.
    pub fn descend(&self, mut state: S::State) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (step, next) = (0..self.space.moves())
                .filter_map(|step| Some((step, self.space.after(&state, step)?)))
                .find(|(_, next)| self.get(next) < self.get(&state))?;
            state = next;
            Some(step)
        })
    }
}
