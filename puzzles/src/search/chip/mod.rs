//! The search as a chip does it: packed states, hashed tables, and a model of the engine.
//!
//! A [`Packing`] lays a puzzle out in bits. A [`SearchSpace`] says what the engine searches, and a
//! [`Plan`] holds the tables that it searches with. The [`ReferenceModel`] runs that search clock by clock.

mod bank;
mod chooser;
mod field_map;
mod packing;
mod plan;
mod reference;
mod search_space;
#[cfg(test)]
mod tests;
mod view;
mod word;

pub use bank::Bank;
pub use packing::{Field, Packing};
pub use plan::{BANKS, Expectation, Plan};
pub use reference::{Limits, Outcome, ReferenceModel, Run, STACK_NODES, STAGES};
pub use search_space::SearchSpace;
pub use view::View;
pub use word::Word;
