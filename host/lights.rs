//! Lights Out.

use itertools::Itertools;
use permafrost_hdl::board::Fpga;
pub use permafrost_hdl::protocol::lights::Register;
use permafrost_hdl::protocol::lights::{MAX_SIDE, POWER_UP_SIDE};
use permafrost_hdl::protocol::{EngineKind, Identity};
pub use permafrost_puzzles::lights::{
    Answer as Solution, Grid, Mode, ParseError, Puzzle, Size, Unsolvable,
};
use permafrost_puzzles::watch::Watch;

use crate::error::Error;
use crate::link::{Answer, Chip, max_lights_side};
use crate::solver::{Deliver, Machine, Question, Sealed, Wanted};

type Verdict = Result<Solution, Unsolvable>;

/// Asks for the fewest presses, or the proof that there are none.
///
/// ```
/// use permafrost::lights::{Mode, Puzzle, Search};
/// use permafrost::{Device, Settings, Solver};
///
/// let mut solver = Solver::new(Settings::new(Device::Cpu));
/// let board = Puzzle::new("110/100/000".parse()?, Mode::Classic);
/// let found = solver.solve(&mut Search::default(), board)?;
/// assert_eq!(found.solution?.presses.to_string(), "100/000/000");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
#[non_exhaustive]
pub struct Search {}

impl Sealed for Search {}

impl Question for Search {
    type Puzzle = Puzzle;
    type Solution = Verdict;

    fn engine(&self) -> Wanted {
        EngineKind::Lights.into()
    }

    fn obstacle(&self, puzzle: &Puzzle, chip: Option<&Identity>) -> Option<String> {
        if puzzle.mode().is_none() {
            return Some("the engine knows the two modes, not other toggle matrices".into());
        }
        let max = chip.map_or(MAX_SIDE, max_lights_side);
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
        deliver: Deliver<Verdict>,
    ) -> Result<(), Error> {
        puzzles.chunk_by(|a, b| a.mode() == b.mode()).try_for_each(|alike| {
            let boards = alike.iter().map(|puzzle| puzzle.lights().clone()).collect_vec();
            chip.solve_lights_boards(&boards, alike[0].mode().unwrap_or_default(), |answer| {
                deliver(Ok(answer.solution.map(exhaustive)), Some(answer.cycles))
            })
        })
    }

    fn on_cpu(
        &mut self,
        puzzles: &[Puzzle],
        _: &Watch,
        deliver: Deliver<Verdict>,
    ) -> Result<(), Error> {
        puzzles.iter().try_for_each(|puzzle| deliver(Ok(puzzle.solve()), None))
    }
}

impl Machine for Search {
    type State = Puzzle;
    /// A row and a column, from 0. A cell that is not on the board changes nothing.
    type Move = (usize, usize);

    fn power_up(&self) -> Puzzle {
        let size = Size::new(POWER_UP_SIDE, POWER_UP_SIDE).expect("the register's size is valid");
        Puzzle::new(Grid::empty(size), Mode::Classic)
    }

    fn puzzle(puzzle: Puzzle) -> Result<Puzzle, Error> {
        Ok(puzzle)
    }

    fn misfit(&self, puzzle: &Puzzle, chip: Option<&Identity>) -> Option<String> {
        self.obstacle(puzzle, chip)
    }

    fn model(&self, puzzle: &Puzzle, cells: &[Self::Move]) -> Result<(Puzzle, bool), Error> {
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

    fn make(&self, chip: &mut Chip, cells: &[Self::Move]) -> Result<(Puzzle, bool), Error> {
        let seen = if cells.is_empty() { chip.read_lights() } else { chip.press_lights(cells) }?;
        Ok((Puzzle::new(seen.lights, seen.mode), seen.done))
    }

    fn load(&self, chip: &mut Chip, puzzle: &Puzzle) -> Result<(), Error> {
        chip.load_lights(puzzle.lights(), puzzle.mode().unwrap_or_default()).map(drop)
    }

    fn solve_held(
        &mut self,
        chip: &mut Chip,
        _: &Puzzle,
    ) -> Result<Option<Answer<Verdict>>, Error> {
        let Answer { solution, cycles } = chip.solve_lights_register()?;
        Ok(Some(Answer { solution: solution.map(exhaustive), cycles }))
    }
}

/// The engine tries every candidate.
fn exhaustive(presses: Grid) -> Solution {
    Solution::new(presses, true)
}
