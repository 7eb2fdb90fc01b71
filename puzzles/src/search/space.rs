//! What a search needs to know of a puzzle.

/// States, and numbered moves between them. Some move undoes each move.
pub trait Space {
    /// A state.
    type State;
    /// How many moves there are.
    fn moves(&self) -> usize;
    /// The state after a move, unless that is forbidden.
    fn after(&self, state: &Self::State, step: usize) -> Option<Self::State>;
    /// False if these two moves in a row do what fewer do, or two that come earlier in order.
    fn follows(&self, _last: usize, _step: usize) -> bool {
        true
    }
}

impl<S: Space> Space for &S {
    type State = S::State;

    fn moves(&self) -> usize {
        S::moves(self)
    }

    fn after(&self, state: &S::State, step: usize) -> Option<S::State> {
        S::after(self, state, step)
    }
}

/// A space whose states have places in a table. Those that share a place count as one.
pub trait Indexed: Space {
    /// How many places there are.
    fn size(&self) -> usize;
    /// A state's place.
    fn index(&self, state: &Self::State) -> usize;
}
