//! Simulated boards, testbenches and proofs for Permafrost's gateware.
//!
//! This crate is a part of `permafrost`. Only what that crate re-exports is a stable API.

pub mod bitstream;
mod board;
pub mod cache;
mod circuit;
mod error;
mod flash;
pub mod formal;
mod save_file;
mod skipper;
mod start;
mod stepper;
pub mod testbench;
pub mod tools;
mod uart;
pub mod verilator;
mod waveform;

pub use board::SimulatedBoard;
pub use circuit::{Circuit, Pins, Simulator};
pub use error::Error;
