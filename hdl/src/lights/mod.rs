//! Lights Out: the register machine, and an engine that finds the fewest presses.
//!
//! ```text
//! LightsEngine
//!   Reader               rows, from the request's bytes
//!   Reporter             the reply's bytes, from rows
//!   RegisterController   the register machine, with its size and rules
//!   LightsSolver
//!     Chase              the presses that follow from a guess, row by row
//!     Basis              Gaussian elimination, and the present guess
//!     Gray               the order in which quiet patterns are added
//!     PressCounter       counts presses, and remembers the fewest
//! ```
//!
//! `SIDE` is everywhere the most rows and columns, at most 16. Bit 0 of a row is its left cell.

mod at_most;
mod axis;
mod basis;
mod bounds;
mod chase;
mod engine;
mod gray;
mod machine;
mod ones;
mod positions;
#[doc(hidden)]
pub mod press_counter;
mod reader;
mod register_controller;
mod reporter;
mod solver;

pub use machine::{LightsMachine, machine_listing, machine_verilog};

use crate::board::Board;
use crate::engine::Plain;
use crate::protocol::{EngineKind, Identity, lights::MAX_SIDE};
use engine::LightsEngine;

/// The side that fits an HX1K together with the link.
const SMALL_SIDE: usize = 7;
/// The link's buffer on an HX1K.
const SMALL_BUFFER_BYTES: u16 = 512;

/// The most rows and columns that the engine takes on this board.
pub fn max_side(board: &Board) -> usize {
    side_beside(board.buffer_bytes())
}

/// The same for a chip that has identified itself, whatever its board is called.
pub fn max_side_of(chip: &Identity) -> usize {
    side_beside(chip.buffer_bytes)
}

/// An identity names neither the side nor the FPGA, but only an HX1K has a buffer this small.
fn side_beside(buffer_bytes: u16) -> usize {
    if buffer_bytes <= SMALL_BUFFER_BYTES { SMALL_SIDE } else { MAX_SIDE }
}

pub(crate) const SPEC: Plain = Plain(EngineKind::Lights, |board| match max_side(board) {
    SMALL_SIDE => Box::new(LightsEngine::<SMALL_SIDE>::new()),
    _ => Box::new(LightsEngine::<MAX_SIDE>::new()),
});
