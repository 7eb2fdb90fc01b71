//! The search as a chip does it: packed states, hashed tables, and a model of the engine.
//!
//! A [`Packing`] lays a puzzle out in bits. A [`Course`] says what the engine searches, and a
//! [`Plan`] holds the tables that it searches with. The [`Twin`] runs that search clock by clock.

mod bank;
mod chooser;
mod course;
mod field_map;
mod packing;
mod plan;
#[cfg(test)]
mod tests;
mod twin;
mod view;
mod word;

pub use bank::Bank;
pub use course::Course;
pub use packing::{Field, Packing};
pub use plan::{BANKS, Expectation, Plan};
pub use twin::{Limits, Outcome, Run, STACK_NODES, STAGES, Twin};
pub use view::View;
pub use word::Word;
