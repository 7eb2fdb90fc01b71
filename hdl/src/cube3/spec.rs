//! The 3x3x3, as an engine for a design.

use std::sync::LazyLock;

use permafrost_puzzles::cube3::reference;
use permafrost_puzzles::cube3::{Cubie, FaceTurn};
use permafrost_puzzles::model::{Move, OrbitShape, Piece, Source};
use permafrost_puzzles::search::chip::Packing;

use super::codes::{CORNERS, PIECES, pieces};
use super::engine::TwoPhaseEngine;
use crate::board::{Board, Fpga};
use crate::engine::{Engine, EngineSpec, Needs};
use crate::protocol::cube3::{ENGINE, PUZZLE_HASH, SOLVE};
use crate::tables::{TableMemory, Tables};

/// Its tables. They take about a second to make, at first use.
pub fn tables() -> &'static Tables {
    static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::new(reference::tables().clone()));
    &TABLES
}

/// Its register, in Kociemba's numbering.
pub fn packing() -> Packing {
    let orbit = |name: &str, slots: std::ops::Range<usize>, twists| OrbitShape {
        name: name.into(),
        periods: vec![twists; slots.len()],
        slots,
        twists,
    };
    let orbits = [orbit("corners", 0..CORNERS, 3), orbit("edges", CORNERS..PIECES, 2)];
    let moves = FaceTurn::ALL.map(|turn| {
        let cube = Cubie::of(turn);
        let twists = cube.twists.into_iter().chain(cube.flips).map(usize::from);
        Move {
            name: turn.to_string(),
            generator: turn.face() as usize,
            amount: [1, 2, -1][turn.quarters() - 1],
            sources: (pieces(cube).into_iter().zip(twists))
                .map(|(slot, twist)| Source { slot, twist })
                .collect(),
        }
    });
    let kinds = Cubie::SOLVED.corners.into_iter().chain(Cubie::SOLVED.edges);
    let goal = Vec::from_iter(kinds.map(|kind| Piece { kind: kind.into(), twist: 0 }));
    Packing::of(&orbits, &moves, &goal).expect("a register holds a 3x3x3")
}

/// The two-phase engine.
#[derive(Clone, Copy, Debug)]
pub struct TwoPhase;

impl EngineSpec for TwoPhase {
    fn number(&self) -> u8 {
        ENGINE
    }

    fn name(&self) -> &str {
        "3x3x3"
    }

    fn build(&self, board: &Board, spram: &[u16]) -> Box<dyn Engine> {
        Box::new(TwoPhaseEngine::new(
            &packing(),
            TableMemory::new(board, tables(), spram, &[SOLVE]),
        ))
    }

    fn needs(&self, board: &Board) -> Result<Needs, String> {
        match board.fpga {
            Fpga::Up5k => Ok(Needs { spram: true, ..Needs::default() }),
            _ => Err(format!(
                "its tables take over 100 KB of SPRAM, which a UP5K has and the {} of {} has not",
                board.part.to_uppercase(),
                board.name
            )),
        }
    }

    fn tables(&self) -> Option<&Tables> {
        Some(tables())
    }

    fn puzzle_hash(&self) -> Option<u64> {
        Some(PUZZLE_HASH)
    }
}
