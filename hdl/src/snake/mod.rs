//! The snake: two nested searches. The inner one orders the digits that the outer one leaves.

mod chooser;
mod engine;
mod fractions;
mod remnant;
mod sieve;
mod table;

use crate::{engine::Plain, protocol::EngineKind};

pub(crate) const SPEC: Plain = Plain(EngineKind::Snake, |_| Box::new(engine::SnakeEngine::new()));
