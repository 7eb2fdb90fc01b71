//! Solves a second, with every answer checked.

mod cases;
mod definition;
mod programs;
mod race;

pub use cases::{Bench, ChipFigures, Throughput};
pub use race::Race;
