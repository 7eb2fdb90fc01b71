//! The cube: its register machine, and the engine around it.
//!
//! ```text
//! link <-> Controller <-> CubeMachine
//!             |  ^             |
//!             v  |             v
//!            Feeder -> a search: `table` on the UP5K, `ida` elsewhere
//! ```

mod buttons;
mod controller;
mod feeder;
#[doc(hidden)]
pub mod ida;
mod listing;
mod machine;
mod search;
mod shifter;
mod solver;
#[doc(hidden)]
pub mod table;

pub use buttons::Buttons;
pub use listing::{machine_listing, machine_verilog};
pub use machine::{CubeMachine, register_value, sticker_offset};
pub use solver::cube_solver_verilog;

use crate::board::{Board, Fpga};
use crate::engine::{Engine, EngineSpec, Needs};
use crate::protocol::EngineKind;

#[derive(Debug)]
pub(crate) struct CubeSpec;

fn has_table(board: &Board) -> bool {
    board.fpga == Fpga::Up5k
}

impl EngineSpec for CubeSpec {
    fn number(&self) -> u8 {
        EngineKind::Cube as u8
    }

    fn name(&self) -> &str {
        EngineKind::Cube.name()
    }

    fn build(&self, board: &Board, spram: &[u16]) -> Box<dyn Engine> {
        let search = match has_table(board) {
            true => Box::new(table::TableSearch::new(spram)),
            false => ida::search(board),
        };
        Box::new(controller::Controller::new(board.fpga, search))
    }

    fn needs(&self, board: &Board) -> Result<Needs, String> {
        Ok(Needs { spram: has_table(board), ..Needs::default() })
    }

    fn spram_image(&self, board: &Board) -> Vec<u16> {
        if has_table(board) { permafrost_puzzles::cube2::table::words() } else { Vec::new() }
    }

    fn checking_cycles(&self, board: &Board) -> usize {
        if has_table(board) { table::checker::WORDS } else { 0 }
    }
}
