//! The puzzle compiler's gateware: a register machine and a search engine for any puzzle.
//!
//! ```text
//! link <-> Controller <-> RegisterController (PuzzleMachine, and a buffer for one state)
//!              |   ^          | root
//!              | AnswerSender v
//!              +------------ Deepener -> Expander (parent, stack) -> Prober -> TableMemory
//!                                            ^------- survivors -------+
//! ```
//!
//! `docs/guides/compiler.md` explains it. `permafrost_puzzles::search::chip::ReferenceModel` is its model.

mod answer_sender;
mod controller;
mod deepener;
mod expander;
mod goal_check;
mod hasher;
mod machine;
mod prober;
mod pruner;
mod register_controller;
mod shape;
mod shuffle;
mod size;
mod spec;
mod turner;

pub use machine::PuzzleMachine;
pub use register_controller::RegisterController;
pub use size::table_words;
pub use spec::Compiled;

pub use crate::primitives::Bus;
