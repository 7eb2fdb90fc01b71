//! What a puzzle tells the backend about itself.

use permafrost_hdl::board::Fpga;
use permafrost_hdl::protocol::Identity;
use permafrost_puzzles::watch::Watch;

use super::device::Device;
use super::wanted::Wanted;
use crate::error::Error;
use crate::link::Chip;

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
    /// Cycles for which a chip computed, averaged over the request that held this puzzle.
    pub cycles: Option<f64>,
}

/// Takes each puzzle's solution or failure in order, with its cycles. An error ends the batch.
/// A solution without cycles is the CPU's.
pub type Deliver<'a, S> = &'a mut dyn FnMut(Result<S, Error>, Option<f64>) -> Result<(), Error>;

/// Keeps [`Question`] to this crate, so that its methods can change.
pub trait Sealed {}

/// What to find out about one kind of puzzle, such as a [`cube::Search`](crate::cube::Search).
///
/// A question keeps the tables that the CPU builds for it, so ask many puzzles with one.
pub trait Question: Sealed {
    /// What is asked about.
    type Puzzle;
    /// What is found.
    type Solution;

    /// The engine that could answer.
    #[doc(hidden)]
    fn engine(&self) -> Wanted;

    /// Refuses what needs no device to be refused.
    #[doc(hidden)]
    fn screen(&mut self, _puzzle: &Self::Puzzle) -> Result<(), Error> {
        Ok(())
    }

    /// Why the engine cannot take this puzzle. It is asked before a chip is opened, and after.
    #[doc(hidden)]
    fn obstacle(&self, puzzle: &Self::Puzzle, chip: Option<&Identity>) -> Option<String>;

    /// Roughly how many clock cycles this kind of chip spends on the puzzle.
    #[doc(hidden)]
    fn cycles(&self, _puzzle: &Self::Puzzle, _fpga: Fpga) -> u64 {
        QUICK_ANSWER
    }

    /// Has the chip answer, and replays what it says.
    #[doc(hidden)]
    fn on_chip(
        &mut self,
        chip: &mut Chip,
        puzzles: &[Self::Puzzle],
        watch: &Watch,
        deliver: Deliver<Self::Solution>,
    ) -> Result<(), Error>;

    /// Answers in software.
    #[doc(hidden)]
    fn on_cpu(
        &mut self,
        puzzles: &[Self::Puzzle],
        watch: &Watch,
        deliver: Deliver<Self::Solution>,
    ) -> Result<(), Error>;
}
