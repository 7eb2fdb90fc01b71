//! Goals other than the solved puzzle: what they see of a state, and when they are met.

use std::borrow::Cow;

use super::algebra::Colour;
use super::error::Result;
use super::puzzle::Puzzle;
use super::state::State;

impl Puzzle {
    /// The puzzle whose goal ignores the twists that `state` does, if this one's does not.
    pub fn aimed_like(&self, state: &State) -> Option<Puzzle> {
        if state.goal == self.start.goal {
            return None;
        }
        let mut mask = self.mask.clone().unwrap_or_else(|| (0..self.colours() as Colour).collect());
        for (&full, &loose) in self.start.goal.iter().zip(&state.goal) {
            mask[usize::from(full)] = mask[usize::from(full)].min(loose);
        }
        let goal = self.goal.colours.iter().map(|&colour| mask[usize::from(colour)]).collect();
        (goal != self.goal.colours).then(|| self.aimed(goal, Some(mask)))
    }

    pub(super) fn aimed(&self, goal: Vec<Colour>, mask: Option<Vec<Colour>>) -> Puzzle {
        let mut puzzle = self.clone();
        (puzzle.goal.colours, puzzle.mask) = (goal, mask);
        puzzle
    }

    /// Whether the goal is other than the solved puzzle.
    pub fn is_aimed(&self) -> bool {
        self.mask.is_some() || !self.goal.is_solved()
    }

    /// Whether the goal leaves some pieces or twists open that the puzzle tells apart.
    pub(crate) fn has_partial_goal(&self) -> bool {
        self.mask.is_some()
    }

    /// Whether `state` is at the goal, however a cube is held.
    pub fn is_solved(&self, state: &State) -> bool {
        self.recolourings(state).iter().any(|state| self.seen(state).is_solved())
    }

    /// `state` with only what the goal cares about, and with that goal.
    pub(crate) fn seen<'a>(&self, state: &'a State) -> Cow<'a, State> {
        if let Some(looser) = self.aimed_like(state) {
            return looser.masked(state);
        }
        self.masked(state)
    }

    fn masked<'a>(&self, state: &'a State) -> Cow<'a, State> {
        let colours = match &self.mask {
            Some(mask) => state.colours.iter().map(|&colour| mask[usize::from(colour)]).collect(),
            None if self.is_aimed() => state.colours.clone(),
            None => return Cow::Borrowed(state),
        };
        Cow::Owned(State::new(colours, self.goal.colours.clone()))
    }

    /// What `attempt` makes of `state`, or else of the first of its recolourings that it accepts.
    pub(crate) fn in_some_colouring<T, E>(
        &self,
        state: &State,
        attempt: impl Fn(&State) -> Result<T, E>,
    ) -> Result<T, E> {
        attempt(state).or_else(|error| {
            let others = if self.turns_freely() { Vec::new() } else { self.recolourings(state) };
            others.iter().skip(1).find_map(|state| attempt(state).ok()).ok_or(error)
        })
    }

    /// `state`, and then a cube with its colours renamed by each other rotation. A goal that is
    /// only a part of the cube belongs to one colouring.
    pub fn recolourings(&self, state: &State) -> Vec<State> {
        match self.cube().filter(|_| self.mask.is_none()) {
            Some(cube) => {
                let with_goal = |colours| State::new(colours, state.goal.clone());
                cube.recolourings(&state.colours).map(with_goal).collect()
            }
            None => vec![state.clone()],
        }
    }
}
