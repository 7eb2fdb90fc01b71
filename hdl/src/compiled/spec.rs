//! A compiled puzzle, as an engine for a design.

use std::fmt;

use permafrost_puzzles::search::chip::{Plan, SearchSpace};

use super::{controller::Controller, shuffle::steps, size};
use crate::board::{Board, Fpga};
use crate::engine::{Engine, EngineSpec, Needs};
use crate::protocol::Opcode;
use crate::protocol::compiled::{ENGINE, SOLVE, SOLVE_REGISTER, puzzle_hash};
use crate::tables::{TableMemory, Tables};

/// The engine's longest paths miss timing at the HX8K boards' usual clock.
const HX8K_CLOCK_HZ: u32 = 48_000_000;
/// They miss it on a UP5K too, if a move is made in several steps.
const STEPPED_CLOCK_HZ: u32 = 24_000_000;

/// A puzzle, and the tables that were chosen for it.
pub struct Compiled {
    name: String,
    space: SearchSpace,
    plan: Plan,
    tables: Tables,
}

impl Compiled {
    /// The engine that searches `space` by `plan`.
    pub fn new(name: &str, space: SearchSpace, plan: Plan) -> Compiled {
        let tables = Tables::new(plan.banks.each_ref().map(|bank| bank.words.clone()));
        Compiled { name: name.to_owned(), space, plan, tables }
    }

    /// What it searches.
    pub fn space(&self) -> &SearchSpace {
        &self.space
    }

    /// The pruning tables that it searches with.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The plan's banks, as the table memory takes them.
    pub fn table_image(&self) -> &Tables {
        &self.tables
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compiled").field(&self.name).finish()
    }
}

impl EngineSpec for Compiled {
    fn number(&self) -> u8 {
        ENGINE
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn build(&self, board: &Board, spram: &[u16]) -> Box<dyn Engine> {
        let searches = [SOLVE, SOLVE_REGISTER].map(|operation| Opcode::of(ENGINE, operation));
        let tables = TableMemory::new(board, &self.tables, spram, &searches);
        Box::new(Controller::new(&self.space, &self.plan, tables))
    }

    fn needs(&self, board: &Board) -> Result<Needs, String> {
        size::table_words(board.fpga)?;
        let is_stepped = !steps(self.space.packing()).is_empty();
        let fastest = match board.fpga {
            Fpga::Up5k => is_stepped.then_some(STEPPED_CLOCK_HZ),
            _ => Some(HX8K_CLOCK_HZ),
        };
        let clock_hz = fastest.filter(|&hz| hz < board.clock_hz());
        Ok(Needs { spram: board.fpga == Fpga::Up5k, clock_hz })
    }

    fn check_size(&self, board: &Board) -> Result<(), String> {
        size::check(&self.space, &self.plan, board.fpga)
    }

    fn spram_image(&self, board: &Board) -> Vec<u16> {
        if board.fpga == Fpga::Up5k { self.tables.spram() } else { Vec::new() }
    }

    fn tables(&self) -> Option<&Tables> {
        Some(&self.tables)
    }

    fn puzzle_hash(&self) -> Option<u64> {
        Some(puzzle_hash(self.space.packing()))
    }
}
