//! The 3x3x3: Kociemba's two phases, at one node a clock. `docs/3x3x3-chip.md` explains the design.
//!
//! ```text
//! link <-> TwoPhaseEngine <-> Keeper: the register, and the cube of a request
//!               |
//!            Search: Picker -> Checker, Dealer -> Lanes -> Scribe
//!                                                   |
//!                                              TableMemory
//! ```
//!
//! The blocks are public for their testbenches.

#![allow(missing_docs)]

mod blueprint;
mod checker;
pub mod codes;
mod dealer;
mod engine;
mod first_index;
mod fold;
mod gauge;
mod lanes;
mod layer;
mod picker;
mod planner;
mod scribe;
mod search;
mod second_index;
mod terms;
mod turner;
mod walker;

pub use blueprint::{TwoPhase, packing, tables};
pub use {checker::Checker, dealer::Dealer, picker::Picker, scribe::Scribe, search::Search};
pub use {first_index::FirstIndex, second_index::SecondIndex, terms::Terms, turner::Turner};
pub use {gauge::Gauge, lanes::Lanes, planner::Planner, walker::Walker};
