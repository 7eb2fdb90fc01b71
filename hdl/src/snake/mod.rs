//! The snake: two nested sieves, the second working on the remnant of the first.

mod chooser;
mod engine;
mod fractions;
mod remnant;
mod sieve;
mod table;

use crate::engine::Engine;

pub(crate) fn engine() -> Box<dyn Engine> {
    Box::new(engine::SnakeEngine::new())
}
