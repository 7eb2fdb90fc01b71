//! Everything within a few moves of a start, for states that have no index.

use std::{hash::Hash, ops::Range};

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::Space;

/// The states nearest to some starts, numbered in order of distance, each with a shortest path.
pub struct Ball<S: Space> {
    space: S,
    /// Each state, with the number of the state before it and the move from there.
    states: IndexMap<S::State, Option<(u32, u32)>, FixedState>,
    rim: Range<usize>,
}

impl<S: Space<State: Hash + Eq>> Ball<S> {
    /// The ball that holds only `starts`.
    pub fn new(space: S, starts: Vec<S::State>) -> Self {
        let states: IndexMap<_, _, _> = starts.into_iter().map(|start| (start, None)).collect();
        Ball { space, rim: 0..states.len(), states }
    }

    /// Adds the states one move further out. False if it had to stop at `limit` states.
    pub fn grow(&mut self, limit: usize) -> bool {
        let parents = self.rim();
        let mut steps = itertools::iproduct!(parents.clone(), 0..self.space.moves());
        let had_room = steps.all(|(parent, step)| {
            let has_room = self.size() < limit;
            if has_room && let Some(next) = self.space.after(self.state(parent), step) {
                self.states.entry(next).or_insert(Some((parent as u32, step as u32)));
            }
            has_room
        });
        self.rim = parents.end..self.size();
        had_room
    }

    /// The space that it lies in.
    pub fn space(&self) -> &S {
        &self.space
    }

    /// How many states it holds.
    pub fn size(&self) -> usize {
        self.states.len()
    }

    /// The numbers of the furthest states.
    pub fn rim(&self) -> Range<usize> {
        self.rim.clone()
    }

    /// The state with this number.
    pub fn state(&self, number: usize) -> &S::State {
        self.states.get_index(number).expect("the state is in the ball").0
    }

    /// A state's number.
    pub fn find(&self, state: &S::State) -> Option<usize> {
        self.states.get_index_of(state)
    }

    /// The moves from a start to a state.
    pub fn path(&self, mut number: usize) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some((parent, step)) = self.states[number] {
            path.push(step as usize);
            number = parent as usize;
        }
        path.reverse();
        path
    }
}
