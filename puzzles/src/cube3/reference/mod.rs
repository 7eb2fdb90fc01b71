//! The software reference model of the chip's 3x3x3 search: the same tables, and the same nodes in the same
//! order. The gateware is built from what is defined here, and `docs/internals/3x3x3-chip.md` explains both.

pub mod index;
mod lane;
mod search;
mod tables;
#[cfg(test)]
mod tests;

pub use lane::{LONGEST_FIRST_PHASE, LONGEST_SECOND_PHASE, face_after};
pub use search::{Ending, LANES, LONGEST, OPENING, Outcome, Request, next_view, search};
pub use tables::{residue, tables};
