//! The bit widths of a search's states, moves and paths.

use permafrost_puzzles::search::chip::{Plan, SearchSpace};

/// The width of a count of moves, and the most that a move's code can have.
pub const COUNT_BITS: usize = 6;

/// A node has a state in its high bits and a path in its low ones. A path is its moves' codes, the
/// last in the lowest bits.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub state: usize,
    pub code: usize,
    pub path: usize,
}

impl Shape {
    pub fn new(space: &SearchSpace, plan: &Plan) -> Shape {
        let (state, code) = (space.packing().bits(), space.packing().code_bits());
        // Slices of up to a byte are taken from the low end of a path.
        Shape { state, code, path: (plan.deepest * code).max(u8::BITS as usize) }
    }

    pub fn node(&self) -> usize {
        self.state + self.path
    }
}
