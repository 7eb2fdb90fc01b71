//! Optimal solves a second, with every answer checked.

mod cases;
mod programs;
mod puzzle;

pub use cases::{Bench, ChipFigures, Throughput};
pub use puzzle::PuzzleBench;
