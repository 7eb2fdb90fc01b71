//! Lights Out: boards, the rules of a press, and the solver that finds the fewest presses.
//!
//! Presses commute and each undoes itself, so a solution is a set of cells and solving is linear
//! algebra over GF(2). Two solutions differ by a *quiet pattern*: presses that change nothing.

mod answer;
mod classic;
mod error;
mod flip;
mod grid;
mod linear;
mod matrix;
mod mode;
mod puzzle;
mod row_column;
mod rows;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod text;

pub use answer::{Solution, Unsolvable};
pub use error::{MAX_SIDE, ParseError};
pub use flip::looks_like_flip_id;
pub use grid::{Grid, Size};
pub use linear::Elimination;
pub use matrix::ToggleMatrix;
pub use mode::Mode;
pub use puzzle::Puzzle;
pub use rows::{count_cells, has_several_rows, is_blank_row};
pub use rules::Rules;
pub use search::EXHAUSTIVE_BITS;
