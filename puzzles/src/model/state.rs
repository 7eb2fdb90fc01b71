//! A puzzle as it stands.

use std::sync::Arc;

use super::algebra::Colour;

/// A puzzle as it stands, and as it must look when solved.
#[derive(Clone, Debug, Eq)]
pub struct State {
    pub(crate) colours: Vec<Colour>,
    pub(crate) goal: Vec<Colour>,
    /// A set of moves that is known to lead here from its puzzle's start, which saves testing that.
    pub(crate) reached_by: Option<MoveSet>,
    /// The moves that made it from its puzzle's start, if it came as a scramble.
    pub(crate) scramble: Option<Arc<str>>,
}

/// A unique number for one choice of a puzzle's moves.
pub type MoveSet = usize;

impl State {
    pub(crate) fn new(colours: Vec<Colour>, goal: Vec<Colour>) -> State {
        State { colours, goal, reached_by: None, scramble: None }
    }

    /// The same puzzle, solved.
    pub fn solved(&self) -> State {
        State::new(self.goal.clone(), self.goal.clone())
    }

    /// Whether nothing is left to do.
    pub fn is_solved(&self) -> bool {
        self.colours == self.goal
    }
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.colours == other.colours && self.goal == other.goal
    }
}
