//! The 1D Rubik.

use std::collections::HashMap;
use std::ops::RangeBounds;

use permafrost_hdl::protocol::{EngineKind, Identity};
use permafrost_puzzles::line::LineSolver;
pub use permafrost_puzzles::line::{LENGTH, Line, MAX_LENGTH, Puzzle, WINDOW};

use crate::engines::{EngineId, line as engine};
use crate::solver::{Compute, Deliver, Operate};
use crate::{Chip, ComputedBy, Error, Machine, Question, Watch};

/// Asks for the first in numeric order of a line's shortest solutions.
///
/// ```
/// use permafrost::line::{Line, Search};
/// use permafrost::{Device, Settings, Solver};
///
/// let mut solver = Solver::new(Settings::new(Device::Cpu));
/// let line: Line = "1 3 2 6 5 4".parse()?;
/// assert_eq!(solver.solve(&mut Search::default(), line)?.solution, [1, 2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search {
    window: usize,
    solvers: HashMap<Puzzle, LineSolver>,
}

impl Default for Search {
    /// The classic puzzle, whose moves reverse four numbers.
    fn default() -> Search {
        Search::with_window(WINDOW)
    }
}

impl Search {
    /// The puzzle whose moves reverse `window` numbers.
    pub fn with_window(window: usize) -> Search {
        Search { window, solvers: HashMap::new() }
    }

    /// Counts the lines of `length` numbers at each distance from sorted, on the CPU.
    pub fn census(&mut self, length: usize) -> Result<Vec<usize>, Error> {
        Ok(self.solver(length)?.census().to_vec())
    }

    /// The lines of `length` numbers at these distances from sorted, to draw scrambles from.
    pub fn lines_at(
        &mut self,
        length: usize,
        distances: impl RangeBounds<usize>,
    ) -> Result<Vec<Line>, Error> {
        Ok(self.solver(length)?.lines_at(distances))
    }

    fn rules(&self, length: usize) -> Result<Puzzle, Error> {
        Puzzle::new(length, self.window).map_err(Error::bad_input)
    }

    fn solver(&mut self, length: usize) -> Result<&mut LineSolver, Error> {
        let rules = self.rules(length)?;
        Ok(self.solvers.entry(rules).or_insert_with(|| LineSolver::new(rules)))
    }
}

impl Question for Search {
    type Puzzle = Line;
    /// Each move is the position, from 0, at which its window starts.
    type Solution = Vec<u8>;
}

impl Compute<Line, Vec<u8>> for Search {
    fn engine(&self) -> EngineId {
        EngineKind::Line.into()
    }

    fn screen(&mut self, line: &Line) -> Result<(), Error> {
        let parity = self.rules(line.numbers().len())?.why_unsolvable(*line);
        parity.map_or(Ok(()), |reason| Err(Error::no_solution(reason)))
    }

    fn unsupported(&self, line: &Line, _: Option<&Identity>) -> Option<String> {
        ((line.numbers().len(), self.window) != (LENGTH, WINDOW))
            .then(|| format!("the engine takes {LENGTH} numbers and a window of {WINDOW}"))
    }

    fn on_chip(
        &mut self,
        chip: &mut Chip,
        lines: &[Line],
        _: &Watch,
        deliver: Deliver<Vec<u8>>,
    ) -> Result<(), Error> {
        engine::solve(chip, lines, |verdict, cycles| {
            deliver(verdict.map_err(Error::no_solution), ComputedBy::Chip { cycles })
        })
    }

    fn on_cpu(
        &mut self,
        lines: &[Line],
        _: &Watch,
        deliver: Deliver<Vec<u8>>,
    ) -> Result<(), Error> {
        for &line in lines {
            let verdict = self.solver(line.numbers().len())?.solve(line);
            deliver(verdict.map_err(Error::no_solution), ComputedBy::Cpu)?;
        }
        Ok(())
    }
}

impl Machine for Search {
    type State = Line;
    type Move = u8;
}

impl Operate<Line, u8> for Search {
    fn power_up(&self) -> Line {
        Puzzle::CLASSIC.goal()
    }

    fn puzzle(line: Line) -> Result<Line, Error> {
        Ok(line)
    }

    fn unsupported_state(&self, line: &Line, chip: Option<&Identity>) -> Option<String> {
        self.unsupported(line, chip)
    }

    fn model(&self, line: &Line, moves: &[u8]) -> Result<(Line, bool), Error> {
        let rules = self.rules(line.numbers().len())?;
        check_moves(rules, moves)?;
        let line = rules.apply(*line, moves);
        Ok((line, line.is_solved()))
    }

    fn make(&self, chip: &mut Chip, moves: &[u8]) -> Result<(Line, bool), Error> {
        check_moves(Puzzle::CLASSIC, moves)?;
        engine::make(chip, moves)
    }

    fn load(&self, chip: &mut Chip, line: &Line) -> Result<(), Error> {
        engine::load(chip, *line)
    }

    fn solve_held(
        &mut self,
        chip: &mut Chip,
        line: &Line,
    ) -> Result<Option<(Vec<u8>, ComputedBy)>, Error> {
        let (verdict, cycles) = engine::solve_register(chip, *line)?;
        Ok(Some((verdict.map_err(Error::no_solution)?, ComputedBy::Chip { cycles })))
    }
}

fn check_moves(rules: Puzzle, moves: &[u8]) -> Result<(), Error> {
    match moves.iter().find(|start| !rules.moves().contains(start)) {
        Some(start) => Err(Error::bad_input(format_args!("there is no move {start}"))),
        None => Ok(()),
    }
}
