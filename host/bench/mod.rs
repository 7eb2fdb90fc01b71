//! Solves a second, with every answer checked.

mod cases;
mod definition;
mod programs;
mod puzzle;
mod race;
mod timing;

pub use cases::Bench;
pub use puzzle::PuzzleBench;
pub use race::Race;
pub use timing::{ChipFigures, Latency, Throughput};
