//! Lights Out.

use permafrost_hdl::board::Fpga;
use permafrost_hdl::lights::max_side_of;
use permafrost_hdl::protocol::lights::{MAX_SIDE, POWER_UP_SIDE};
use permafrost_hdl::protocol::{EngineKind, Identity};
pub use permafrost_puzzles::lights::{EXHAUSTIVE_BITS, Grid, Mode, Puzzle, Size, Solution};

use crate::engines::{EngineId, lights as engine};
use crate::solver::{Compute, Deliver, Operate};
use crate::{Chip, ComputedBy, Error, Machine, Question, Watch};

type Cell = (usize, usize);

/// Asks for the fewest presses. If there are none, [`Puzzle::solve`] gives the proof.
///
/// ```
/// use permafrost::lights::{Mode, Puzzle, Search};
/// use permafrost::{Device, Settings, Solver};
///
/// let mut solver = Solver::new(Settings::new(Device::Cpu));
/// let board = Puzzle::new("110/100/000".parse()?, Mode::Classic);
/// let found = solver.solve(&mut Search::default(), board)?;
/// assert_eq!(found.solution.presses.to_string(), "100/000/000");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
#[non_exhaustive]
pub struct Search {}

impl Question for Search {
    type Puzzle = Puzzle;
    type Solution = Solution;
}

impl Compute<Puzzle, Solution> for Search {
    fn engine(&self) -> EngineId {
        EngineKind::Lights.into()
    }

    fn unsupported(&self, puzzle: &Puzzle, chip: Option<&Identity>) -> Option<String> {
        if puzzle.mode().is_none() {
            return Some("the engine knows the two modes, not other toggle matrices".into());
        }
        let max = chip.map_or(MAX_SIDE, max_side_of);
        (puzzle.lights().size().longer_side() > max)
            .then(|| format!("the engine takes boards up to {max}x{max}"))
    }

    fn cycles(&self, puzzle: &Puzzle, _: Fpga) -> u64 {
        let size = puzzle.lights().size();
        let (rows, columns) = (size.rows(), size.columns());
        let choices = match puzzle.mode() {
            Some(Mode::RowColumn) if rows % 2 == 1 && columns % 2 == 1 => rows.min(columns) - 1,
            // A guess at the nullity, which is dear to find.
            _ => rows.min(columns) / 3,
        };
        // Each candidate is chased down the rows.
        100 + ((rows as u64 + 10) << choices)
    }

    fn on_chip(
        &mut self,
        chip: &mut Chip,
        puzzles: &[Puzzle],
        _: &Watch,
        deliver: Deliver<Solution>,
    ) -> Result<(), Error> {
        engine::solve(chip, puzzles, |verdict, cycles| {
            deliver(optimal(verdict), ComputedBy::Chip { cycles })
        })
    }

    fn on_cpu(
        &mut self,
        puzzles: &[Puzzle],
        _: &Watch,
        deliver: Deliver<Solution>,
    ) -> Result<(), Error> {
        let mut solutions = puzzles.iter().map(|puzzle| puzzle.solve().map_err(Error::no_solution));
        solutions.try_for_each(|solution| deliver(solution, ComputedBy::Cpu))
    }
}

impl Machine for Search {
    type State = Puzzle;
    /// A row and a column, from 0. A cell that is not on the board changes nothing.
    type Move = (usize, usize);
}

impl Operate<Puzzle, Cell> for Search {
    fn power_up(&self) -> Puzzle {
        let size = Size::new(POWER_UP_SIDE, POWER_UP_SIDE).expect("the register's size is valid");
        Puzzle::new(Grid::empty(size), Mode::Classic)
    }

    fn puzzle(puzzle: Puzzle) -> Result<Puzzle, Error> {
        Ok(puzzle)
    }

    fn unsupported_state(&self, puzzle: &Puzzle, chip: Option<&Identity>) -> Option<String> {
        self.unsupported(puzzle, chip)
    }

    fn model(&self, puzzle: &Puzzle, cells: &[Cell]) -> Result<(Puzzle, bool), Error> {
        let size = puzzle.lights().size();
        let mut presses = Grid::empty(size);
        for &(row, column) in cells {
            if row < size.rows() && column < size.columns() {
                presses.toggle(row, column);
            }
        }
        let pressed = puzzle.with_lights(puzzle.after(&presses));
        let done = pressed.lights().is_empty();
        Ok((pressed, done))
    }

    fn make(&self, chip: &mut Chip, cells: &[Cell]) -> Result<(Puzzle, bool), Error> {
        engine::press(chip, cells)
    }

    fn load(&self, chip: &mut Chip, puzzle: &Puzzle) -> Result<(), Error> {
        engine::load(chip, puzzle)
    }

    fn solve_held(
        &mut self,
        chip: &mut Chip,
        puzzle: &Puzzle,
    ) -> Result<Option<(Solution, ComputedBy)>, Error> {
        let (verdict, cycles) = engine::solve_register(chip, puzzle)?;
        Ok(Some((optimal(verdict)?, ComputedBy::Chip { cycles })))
    }
}

/// The engine tries every candidate, so its presses are the fewest.
fn optimal(verdict: engine::Verdict) -> Result<Solution, Error> {
    verdict.map(|presses| Solution::new(presses, true)).map_err(Error::no_solution)
}
