//! A solver as a core for someone else's design. `docs/guides/export.md` describes its ports.
//!
//! ```text
//! Wishbone <-> Core -+- Request (Converter) -> the engine that the boards run
//!                    |                              |
//!                    +- Tips <------- a decoder <---+
//! ```

mod converter;
mod decoder;
pub mod registers;
mod request;
mod solver_core;
mod tips;
mod wishbone;

use std::sync::Arc;

pub use decoder::Verdict;
use permafrost_puzzles::cube2::{Facelets, STICKERS, Turn};
use permafrost_puzzles::search::chip::{Packing, Word};
use solver_core::Core;
use wishbone::Wishbone;

use crate::board::Board;
use crate::compiled::Compiled;
use crate::engine::EngineSpec;
use crate::protocol::{EngineKind, cube2::command};
use crate::tables::FLASH_OFFSET;
use crate::{cube2, cube3, verilog};

/// The puzzle of a core. Its states and codes are those of its exported register machine.
pub enum CorePuzzle {
    /// The 2x2x2, whose machine holds stickers.
    Cube2,
    /// The whole 3x3x3.
    Cube3 {
        /// The compiler's machine, with all eighteen turns.
        machine: Packing,
        /// A search ends at the first solution of at most this length.
        enough: u8,
    },
    /// Any other.
    Compiled(Arc<Compiled>),
}

impl CorePuzzle {
    /// The width of `state_i`.
    pub fn state_bits(&self) -> usize {
        self.machine().map_or(3 * STICKERS, Packing::bits)
    }

    /// The width of `move_o`.
    pub fn code_bits(&self) -> usize {
        self.machine().map_or(4, Packing::code_bits)
    }

    /// The value of `state_i` for the solved puzzle.
    pub fn solved(&self) -> Word {
        let stickers = || cube2::register_value(&Facelets::solved()).to_le_bytes();
        self.machine().map_or_else(|| Word::from_bytes(&stickers()), |machine| machine.goals()[0])
    }

    /// Each move's code and name.
    pub fn moves(&self) -> Vec<(u8, String)> {
        match self.machine() {
            Some(machine) => (1..).zip(machine.moves().iter().map(|m| m.name.clone())).collect(),
            None => Turn::ALL.map(|turn| (command(turn), turn.name().into())).into(),
        }
    }

    /// The module `top`, a Wishbone slave, with the core inside it as the instance `core`.
    ///
    /// Its tables are in SPRAM if `board` has a UP5K, and otherwise in inferred memory.
    pub fn verilog(&self, board: &Board) -> String {
        verilog::generate("top", Wishbone::new(Core::new(self, board), self))
    }

    /// The table image that a core in SPRAM reads from the flash of `board`, and its address there.
    pub fn flash_image(&self, board: &Board) -> Option<(Vec<u8>, u32)> {
        self.engine().tables().map(|tables| (tables.image(), tables_address(board)))
    }

    fn machine(&self) -> Option<&Packing> {
        match self {
            CorePuzzle::Cube2 => None,
            CorePuzzle::Cube3 { machine, .. } => Some(machine),
            CorePuzzle::Compiled(engine) => Some(engine.space().packing()),
        }
    }

    fn engine(&self) -> Arc<dyn EngineSpec> {
        match self {
            CorePuzzle::Cube2 => EngineKind::Cube.spec(),
            CorePuzzle::Cube3 { .. } => Arc::new(cube3::TwoPhase::default()),
            CorePuzzle::Compiled(engine) => engine.clone(),
        }
    }
}

fn tables_address(board: &Board) -> u32 {
    board.flash_offset() + FLASH_OFFSET as u32
}
