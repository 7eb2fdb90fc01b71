//! The 1D Rubik: its register machine, the search, and the engine that puts both behind the link.

mod engine;
mod listing;
mod machine;
mod search;

pub use crate::protocol::line::{HOLD, state_word};
pub use listing::{machine_listing, machine_verilog};
pub use machine::LineMachine;

use crate::{engine::Plain, protocol::EngineKind};

pub(crate) const SPEC: Plain = Plain(EngineKind::Line, |_| Box::new(engine::LineEngine::new()));
