//! Permafrost's gateware in rust-hdl, and the wire protocol that chip and host share.
//!
//! This crate is a part of `permafrost`. Only what that crate re-exports is a stable API.

pub mod board;
pub mod compiled;
pub mod cube2;
pub mod cube3;
pub mod design;
pub mod engine;
pub mod export;
pub mod lights;
pub mod line;
pub mod link;
pub mod listing;
pub mod peek;
mod prelude;
mod primitives;
pub mod protocol;
pub mod snake;
mod socket;
pub mod tables;
pub mod top;
pub mod verilog;

pub use primitives::count_changes;

/// Words in each of the UP5K's four SPRAMs.
pub const SPRAM_WORDS: usize = 1 << 14;
