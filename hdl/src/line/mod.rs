//! The 1D Rubik: its register machine, the search, and the engine that puts both behind the link.

mod engine;
mod machine;
mod search;

pub use machine::{HOLD, LineMachine, state_numbers, state_word};

use crate::board::Board;
use crate::engine::Engine;

pub(crate) fn engine(_board: &Board) -> Option<Box<dyn Engine>> {
    Some(Box::new(engine::LineEngine::new()))
}
