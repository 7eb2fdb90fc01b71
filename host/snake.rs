//! The snake puzzle.

use permafrost_hdl::protocol::snake::TARGETS;
use permafrost_hdl::protocol::{EngineKind, Identity};
pub use permafrost_puzzles::snake::{CLASSIC_TARGET, Snake};

use crate::engines::{self, EngineId};
use crate::solver::{Compute, Deliver};
use crate::{Chip, ComputedBy, Error, Question, Watch};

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

impl Question for Search {
    type Puzzle = i64;
    type Solution = Vec<Snake>;
}

impl Compute<i64, Vec<Snake>> for Search {
    fn engine(&self) -> EngineId {
        EngineKind::Snake.into()
    }

    fn unsupported(&self, target: &i64, _: Option<&Identity>) -> Option<String> {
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
            let (snakes, cycles) = engines::snake::solve(chip, target)?;
            deliver(at_least_one(snakes, target), ComputedBy::Chip { cycles })
        })
    }

    fn on_cpu(
        &mut self,
        targets: &[i64],
        _: &Watch,
        deliver: Deliver<Vec<Snake>>,
    ) -> Result<(), Error> {
        targets.iter().try_for_each(|&target| {
            deliver(at_least_one(permafrost_puzzles::snake::solve(target), target), ComputedBy::Cpu)
        })
    }
}

fn at_least_one(snakes: Vec<Snake>, target: i64) -> Result<Vec<Snake>, Error> {
    if snakes.is_empty() {
        let cause = format!("no solution: no order of the digits comes to {target}");
        return Err(Error::no_solution(cause));
    }
    Ok(snakes)
}
