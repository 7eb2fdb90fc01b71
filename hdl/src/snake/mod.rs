//! The snake: two nested sieves, the second working on the remnant of the first.

mod chooser;
mod engine;
mod fractions;
mod remnant;
mod sieve;
mod table;

use crate::{engine::Plain, protocol::EngineKind};

pub(crate) const SPEC: Plain = Plain(EngineKind::Snake, |_| Box::new(engine::SnakeEngine::new()));
