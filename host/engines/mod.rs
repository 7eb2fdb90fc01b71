//! An adapter for each engine: it encodes requests, decodes replies and replays the answers.
//!
//! Each answer comes with the engine's clock cycles, averaged over the request that held it.

pub mod compiled;
pub mod cube2;
pub mod cube3;
pub mod lights;
pub mod line;
pub mod snake;

use permafrost_hdl::protocol::{EngineKind, Identity};

use crate::Error;

/// Names an engine without building it, which may take seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EngineId {
    BuiltIn(EngineKind),
    /// An engine for one puzzle, by the hash that a chip reports for it.
    Puzzle(u64),
}

impl From<EngineKind> for EngineId {
    fn from(kind: EngineKind) -> EngineId {
        EngineId::BuiltIn(kind)
    }
}

impl EngineId {
    /// The high nibble of the engine's opcodes on this chip, or an error if the chip lacks it.
    pub fn number_on(self, chip: &Identity) -> Result<u8, Error> {
        let (board, baud) = (|| chip.board.clone(), chip.baud);
        match self {
            EngineId::BuiltIn(engine) if chip.engines.contains(&engine) => Ok(engine as u8),
            EngineId::BuiltIn(engine) => Err(Error::MissingEngine { engine, board: board(), baud }),
            EngineId::Puzzle(hash) => {
                let found = chip.puzzles.iter().find(|held| held.hash == hash);
                found.map(|held| held.engine).ok_or_else(|| Error::OtherPuzzle {
                    held: chip.puzzles.first().map(|held| held.name.clone()),
                    board: board(),
                    baud,
                })
            }
        }
    }
}
