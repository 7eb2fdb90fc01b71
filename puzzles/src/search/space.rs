//! What a search needs to know of a puzzle.

/// States, and numbered moves between them. Some move undoes each move.
pub trait Space {
    /// A state.
    type State;
    /// How many moves there are.
    fn moves(&self) -> usize;
    /// The state after a move, unless that is forbidden.
    fn after(&self, state: &Self::State, step: usize) -> Option<Self::State>;
}

/// A space whose states have places in a table. Those that share a place count as one.
pub trait Indexed: Space {
    /// How many places there are.
    fn size(&self) -> usize;
    /// A state's place.
    fn index(&self, state: &Self::State) -> usize;
}
