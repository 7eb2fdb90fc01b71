//! The snake puzzle.

use permafrost_hdl::protocol::snake::TARGETS;
use permafrost_hdl::protocol::{EngineKind, Identity};
pub use permafrost_puzzles::snake::Snake;
use permafrost_puzzles::watch::Watch;

use crate::error::Error;
use crate::link::Chip;
use crate::solver::{Deliver, Question, Sealed, Wanted};

/// Asks for every snake that comes to a target, in ascending order.
///
/// ```
/// use permafrost::{Device, Settings, Solver, snake};
///
/// let mut solver = Solver::new(Settings::new(Device::Cpu));
/// assert_eq!(solver.solve(&mut snake::Search::default(), 66)?.solution.len(), 136);
/// # Ok::<(), permafrost::Error>(())
/// ```
#[derive(Default)]
#[non_exhaustive]
pub struct Search {}

impl Sealed for Search {}

impl Question for Search {
    type Puzzle = i64;
    type Solution = Vec<Snake>;

    fn engine(&self) -> Wanted {
        EngineKind::Snake.into()
    }

    fn obstacle(&self, target: &i64, _: Option<&Identity>) -> Option<String> {
        let (lowest, highest) = TARGETS.into_inner();
        (!TARGETS.contains(target))
            .then(|| format!("the engine takes targets from {lowest} to {highest}"))
    }

    fn on_chip(
        &mut self,
        chip: &mut Chip,
        targets: &[i64],
        _: &Watch,
        deliver: Deliver<Vec<Snake>>,
    ) -> Result<(), Error> {
        targets.iter().try_for_each(|&target| {
            let answer = chip.solve_snake(target)?;
            deliver(Ok(answer.solution), Some(answer.cycles))
        })
    }

    fn on_cpu(
        &mut self,
        targets: &[i64],
        _: &Watch,
        deliver: Deliver<Vec<Snake>>,
    ) -> Result<(), Error> {
        let mut solutions = targets.iter().map(|&target| permafrost_puzzles::snake::solve(target));
        solutions.try_for_each(|snakes| deliver(Ok(snakes), None))
    }
}
