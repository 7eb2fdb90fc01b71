//! The software reference model of the chip's 3x3x3 search: the same tables, and the same nodes in
//! the same order. The gateware is built from what is defined here, and `docs/internals/3x3x3-chip.md`
//! explains both.

pub mod index;
mod lane;
mod metric;
mod search;
pub mod step;
mod tables;
#[cfg(test)]
mod tests;

pub use lane::{LONGEST_FIRST_PHASE, RELABEL_NODES, Solution, premoves_allowed};
pub use metric::ChipMetric;
pub use search::{
    Ending, LANES, LONGEST, NEAR_NODES, Outcome, ReferenceModel, Request, face_in_view, next_view,
};
pub use tables::{entries, first_release_tables, tables};
