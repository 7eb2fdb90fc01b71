//! Lights Out: the register machine, and an engine that finds the fewest presses.
//!
//! ```text
//! link - engine -+- reader    rows, from the request's bytes
//!                +- reporter  the reply's bytes, from rows
//!                +- register controller - machine - axis (rows), axis (columns), bounds
//!                +- solver -+- chase    presses that follow from a guess, row by row
//!                           +- basis    Gaussian elimination, and the present guess
//!                           +- gray     the order in which quiet patterns are added
//!                           +- press counter  counts presses and remembers the fewest - ones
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

pub use machine::{LightsMachine, machine_verilog};

use crate::board::{Board, Fpga};
use crate::engine::Plain;
use crate::protocol::{EngineKind, lights::MAX_SIDE};
use engine::LightsEngine;

/// The side that fits an HX1K together with the link.
const SMALL_SIDE: usize = 7;

/// The most rows and columns that the engine takes on this board.
pub fn max_side(board: &Board) -> usize {
    match board.fpga {
        Fpga::Hx1k => SMALL_SIDE,
        Fpga::Hx8k | Fpga::Up5k => MAX_SIDE,
    }
}

pub(crate) const SPEC: Plain = Plain(EngineKind::Lights, |board| match max_side(board) {
    SMALL_SIDE => Box::new(LightsEngine::<SMALL_SIDE>::new()),
    _ => Box::new(LightsEngine::<MAX_SIDE>::new()),
});
