//! The 1D Rubik: its register machine, the search, and the engine that puts both behind the link.

mod engine;
mod machine;
mod search;

pub use machine::{HOLD, LineMachine, state_numbers, state_word};

use crate::engine::Engine;

pub(crate) fn engine() -> Box<dyn Engine> {
    Box::new(engine::LineEngine::new())
}
