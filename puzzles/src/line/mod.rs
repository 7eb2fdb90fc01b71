//! The 1D Rubik: numbers in a line, and moves that reverse a window of them.

mod moves;
mod puzzle;
mod solver;
mod state;
#[cfg(test)]
mod tests;
mod text;

pub use puzzle::{Puzzle, ShapeError, Unsolvable};
pub use solver::LineSolver;
pub use state::{Line, LineError, MAX_LENGTH};

/// How many numbers the classic puzzle has. It is the one that the gateware plays.
pub const LENGTH: usize = 6;
/// How many of them a move reverses.
pub const WINDOW: usize = 4;
/// Moves that the hardest states of the classic puzzle need.
pub const DIAMETER: usize = 11;
