//! Solves a second, with every answer checked.

mod cases;
mod definition;
mod programs;
mod puzzle;
mod race;

pub use cases::{Bench, ChipFigures, Throughput};
pub use puzzle::{Latency, PuzzleBench};
pub use race::Race;
