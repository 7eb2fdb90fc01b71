//! The 3x3x3, as an engine for a design.

use std::sync::OnceLock;

use permafrost_puzzles::cube3::reference::{self, ChipMetric};
use permafrost_puzzles::cube3::{Cubie, FaceTurn};
use permafrost_puzzles::model::{Move, OrbitShape, Piece, Source};
use permafrost_puzzles::search::chip::Packing;

use super::codes::{CORNERS, PIECES, pieces};
use super::engine::TwoPhaseEngine;
use crate::board::{Board, Fpga};
use crate::engine::{Engine, EngineSpec, Needs};
use crate::protocol::cube3::{ENGINE, puzzle_hash, searches};
use crate::tables::{TableMemory, Tables};

/// Its tables. They take about a second to make, at first use.
pub fn tables(metric: ChipMetric) -> &'static Tables {
    static TABLES: [OnceLock<Tables>; 2] = [const { OnceLock::new() }; 2];
    TABLES[metric as usize].get_or_init(|| Tables::new(reference::tables(metric).clone()))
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

/// The two-phase engine, for one metric.
#[derive(Clone, Copy, Debug, Default)]
pub struct TwoPhase(pub ChipMetric);

impl EngineSpec for TwoPhase {
    fn number(&self) -> u8 {
        ENGINE
    }

    fn name(&self) -> &str {
        match self.0 {
            ChipMetric::FaceTurns => "3x3x3",
            ChipMetric::Axial => "3x3x3 axial",
        }
    }

    fn build(&self, board: &Board, spram: &[u16]) -> Box<dyn Engine> {
        Box::new(TwoPhaseEngine::new(
            self.0,
            &packing(),
            TableMemory::new(board, tables(self.0), spram, &searches()),
        ))
    }

    fn needs(&self, board: &Board) -> Result<Needs, String> {
        match board.fpga {
            Fpga::Up5k => Ok(Needs { spram: true, ..Needs::default() }),
            _ => Err(format!(
                "its tables take 128 KB of SPRAM, which a UP5K has and the {} of {} has not",
                board.part.to_uppercase(),
                board.name
            )),
        }
    }

    fn tables(&self) -> Option<&Tables> {
        Some(tables(self.0))
    }

    fn puzzle_hash(&self) -> Option<u64> {
        Some(puzzle_hash(self.0))
    }
}
