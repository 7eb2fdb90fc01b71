//! The 1D Rubik: its register machine, the search, and the engine that puts both behind the link.

mod engine;
mod machine;
mod search;

pub use crate::protocol::line::{HOLD, state_word};
pub use machine::{LineMachine, machine_verilog};

use crate::{engine::Plain, protocol::EngineKind};

pub(crate) const SPEC: Plain = Plain(EngineKind::Line, |_| Box::new(engine::LineEngine::new()));
