//! Which move may follow which: the rule that keeps a search from trying one sequence twice.

/// What a search knows of its moves, which are numbered in the order that it tries them.
pub trait MoveOrder {
    /// Whether the two moves in a row do what one move does, or nothing.
    fn merge(&self, last: usize, next: usize) -> bool;

    /// Whether the two moves lead to the same state in either order.
    fn commute(&self, last: usize, next: usize) -> bool;

    fn has_illegal_states(&self) -> bool;

    /// Moves that merge never stand in a row, and moves that commute only in rising order. Under
    /// illegal states both orders count, since they pass through different states.
    fn may_follow(&self, last: usize, next: usize) -> bool {
        let is_reordering = next < last && !self.has_illegal_states() && self.commute(last, next);
        !is_reordering && !self.merge(last, next)
    }
}
