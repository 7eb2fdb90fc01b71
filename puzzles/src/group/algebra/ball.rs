//! Breadth-first search: everything within a few moves of a start.

use std::ops::Range;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::{Action, Colour, Perm, Turn};

/// The states nearest to a start, numbered in order of distance, each with a shortest word.
pub struct Ball<'a> {
    action: &'a Action,
    moves: Vec<Turn>,
    /// Each state, with the number of the state before it and the move from there.
    states: IndexMap<Box<[Colour]>, Option<(u32, u32)>, FixedState>,
    rim: Range<usize>,
}

impl<'a> Ball<'a> {
    /// The ball that holds only `starts`, which differ.
    pub fn new(action: &'a Action, moves: Vec<Turn>, starts: Vec<Vec<Colour>>) -> Ball<'a> {
        let rim = 0..starts.len();
        let states = starts.into_iter().map(|start| (start.into(), None)).collect();
        Ball { action, moves, states, rim }
    }

    /// The `count` permutations with the shortest words, or the whole group if it is smaller.
    pub fn of_perms(action: &'a Action, moves: Vec<Turn>, count: usize) -> Ball<'a> {
        let identity = action.perm(&[]);
        let mut first = Ball::new(action, moves, vec![identity.0.clone()]);
        first.grow(count);
        // A move that repeats another here, or does nothing, is not worth trying again.
        let distinct = first.rim().flat_map(|index| first.word(index)).collect();
        let mut ball = Ball::new(action, distinct, vec![identity.0]);
        while !ball.rim.is_empty() && ball.grow(count) {}
        ball
    }

    /// Adds the states one move further out. False if it had to stop at `limit` states.
    pub fn grow(&mut self, limit: usize) -> bool {
        let parents = self.rim();
        let mut state = Vec::new();
        for parent in parents.clone() {
            for (step, &turn) in self.moves.iter().enumerate() {
                if self.states.len() >= limit {
                    self.rim = parents.end..self.states.len();
                    return false;
                }
                self.state(parent).clone_into(&mut state);
                self.action.turn(turn, &mut state);
                if !self.states.contains_key(&state[..]) {
                    self.states.insert(state[..].into(), Some((parent as u32, step as u32)));
                }
            }
        }
        self.rim = parents.end..self.states.len();
        true
    }

    pub fn size(&self) -> usize {
        self.states.len()
    }

    /// The numbers of the furthest states.
    pub fn rim(&self) -> Range<usize> {
        self.rim.clone()
    }

    pub fn state(&self, index: usize) -> &[Colour] {
        self.states.get_index(index).expect("the state is in the ball").0
    }

    /// A state of a ball of permutations.
    pub fn perm(&self, index: usize) -> Perm {
        Perm(self.state(index).to_vec())
    }

    pub fn find(&self, state: &[Colour]) -> Option<usize> {
        self.states.get_index_of(state)
    }

    /// The moves from a start to a state.
    pub fn word(&self, mut index: usize) -> Vec<Turn> {
        let mut word = Vec::new();
        while let Some((parent, step)) = self.states[index] {
            word.push(self.moves[step as usize]);
            index = parent as usize;
        }
        word.reverse();
        word
    }
}
