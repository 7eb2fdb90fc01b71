//! The cube: its register machine, and the engine around it.
//!
//! ```text
//! link <-> Controller <-> CubeMachine
//!             |  ^             |
//!             v  |             v
//!            Feeder -> a search: `table` on the UP5K, `ida` elsewhere
//! ```

mod carousel;
mod controller;
mod feeder;
mod ida;
mod machine;
mod search;
mod table;

pub use machine::{CubeMachine, register_value};

use crate::board::{Board, Fpga};
use crate::engine::Engine;

pub(crate) fn engine(board: &Board, spram: &[u16]) -> Box<dyn Engine> {
    let search = match board.fpga {
        Fpga::Up5k => Box::new(table::TableSearch::new(spram)),
        Fpga::Hx1k | Fpga::Hx8k => ida::search(board),
    };
    Box::new(controller::Controller::new(board.fpga, search))
}

/// What the engine builds in SPRAM after power-up, on a board that has any.
pub(crate) fn spram_image(board: &Board) -> Vec<u16> {
    match board.fpga {
        Fpga::Up5k => table::image(),
        Fpga::Hx1k | Fpga::Hx8k => Vec::new(),
    }
}
