//! What a [`Solver`](crate::Solver) can be asked, and what it gives back.

use std::sync::Arc;

use permafrost_hdl::board::{Board, Fpga};
use permafrost_hdl::engine::EngineSpec;
use permafrost_hdl::protocol::Identity;

use super::device::Device;
use crate::engines::EngineId;
use crate::{Chip, Error, Watch};

/// The clock cycles of an answer that needs little search.
pub const QUICK_ANSWER: u64 = 200;

/// An answer, and who computed it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found<S> {
    /// The answer, which has been replayed.
    pub solution: S,
    /// The device that was asked for, or the CPU where that stood in.
    pub device: Device,
    /// Whether gateware or software computed it.
    pub by: ComputedBy,
}

/// Who computed an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ComputedBy {
    /// A software solver.
    Cpu,
    /// The gateware, on a board or in a simulator.
    Chip {
        /// The engine's clock cycles, averaged over the request that held this puzzle.
        cycles: f64,
    },
}

impl ComputedBy {
    /// The clock cycles that a chip spent.
    pub fn cycles(self) -> Option<f64> {
        match self {
            ComputedBy::Cpu => None,
            ComputedBy::Chip { cycles } => Some(cycles),
        }
    }
}

impl<S> Found<S> {
    /// Credits `chip` only with what a chip computed.
    pub(super) fn new(solution: S, by: ComputedBy, chip: &Device) -> Found<S> {
        let device = if by == ComputedBy::Cpu { Device::Cpu } else { chip.clone() };
        Found { solution, device, by }
    }
}

/// Takes each puzzle's solution or failure, in order. An error from it ends the batch.
pub type Deliver<'a, S> = &'a mut dyn FnMut(Result<S, Error>, ComputedBy) -> Result<(), Error>;

/// What to find out about one kind of puzzle, such as a [`cube::Search`](crate::cube::Search).
///
/// A question keeps the tables that the CPU builds for it, so ask many puzzles with one. A puzzle
/// that has no solution gives [`Error::NoSolution`]. Only this crate implements the trait.
#[expect(private_bounds, reason = "the methods are for the solver alone")]
pub trait Question: Compute<Self::Puzzle, Self::Solution> {
    /// What is asked about.
    type Puzzle;
    /// What is found.
    type Solution;
}

/// How a [`Question`] finds solutions `S` of puzzles `P`.
pub(crate) trait Compute<P, S> {
    /// The engine that could answer.
    fn engine(&self) -> EngineId;

    /// That engine, ready to build for `board`. The default serves built-in engines only.
    fn engine_spec(&self, _board: &Board, _watch: &Watch) -> Result<Arc<dyn EngineSpec>, Error> {
        match self.engine() {
            EngineId::BuiltIn(kind) => Ok(kind.spec()),
            EngineId::Puzzle(_) => Err(Error::bad_input("no image can be built for this question")),
        }
    }

    /// Refuses a puzzle that no device could answer. The solver keeps the refusal in its place.
    fn screen(&mut self, _puzzle: &P) -> Result<(), Error> {
        Ok(())
    }

    /// Why the engine cannot take this puzzle. It is asked before a chip is opened, and after.
    fn unsupported(&self, puzzle: &P, chip: Option<&Identity>) -> Option<String>;

    /// Roughly how many clock cycles this kind of chip spends on the puzzle.
    fn cycles(&self, _puzzle: &P, _fpga: Fpga) -> u64 {
        QUICK_ANSWER
    }

    /// Has the chip answer, and replays what it says.
    fn on_chip(
        &mut self,
        chip: &mut Chip,
        puzzles: &[P],
        watch: &Watch,
        deliver: Deliver<S>,
    ) -> Result<(), Error>;

    /// Answers in software.
    fn on_cpu(&mut self, puzzles: &[P], watch: &Watch, deliver: Deliver<S>) -> Result<(), Error>;
}
