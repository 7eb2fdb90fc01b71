//! Optimal 2x2x2 solves a second, with every answer checked.

mod cases;
mod programs;

pub use cases::{Bench, ChipFigures, Throughput};
