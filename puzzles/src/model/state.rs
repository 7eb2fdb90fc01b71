//! A puzzle as it stands.

use super::algebra::Colour;

/// A puzzle as it stands, and as it must look when solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) colours: Vec<Colour>,
    pub(crate) goal: Vec<Colour>,
}

impl State {
    /// Whether nothing is left to do.
    pub fn is_solved(&self) -> bool {
        self.colours == self.goal
    }
}
