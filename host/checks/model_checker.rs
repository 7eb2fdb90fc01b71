//! Solving by model checking, which tries the register machines' Verilog with no search engine.

use permafrost_puzzles::cube::{self, Cube, Turn};
use permafrost_puzzles::line::{LENGTH, Line, Moves, Puzzle};
use permafrost_sim::formal::{Solver, Trace};

use crate::{Error, Settings};

/// Asks a SAT solver for the fewest commands that raise `done_o`. It needs Yosys and CaDiCaL.
///
/// ```no_run
/// use permafrost::{Device, Settings, checks::ModelChecker};
///
/// let mut checker = ModelChecker::new(Settings::new(Device::Sim).vcd("solve.vcd"));
/// assert_eq!(checker.solve_cube(&"R U".parse()?)?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ModelChecker {
    settings: Settings,
    cube: Option<Solver<Cube, Turn>>,
    line: Option<Solver<Line, u8>>,
}

impl ModelChecker {
    /// It uses the settings' watch and waveform. Each machine is elaborated when first needed.
    pub fn new(settings: Settings) -> ModelChecker {
        ModelChecker { settings, cube: None, line: None }
    }

    /// A shortest solution of a 2x2x2 cube.
    pub fn solve_cube(&mut self, cube: &Cube) -> Result<Vec<Turn>, Error> {
        let solver = self.cube.take().map_or_else(|| Solver::cube(&self.settings.watch), Ok)?;
        let (turns, trace) = self.cube.insert(solver).solve(cube, &self.settings.watch)?;
        self.accept(cube::solves(&turns, cube), &trace).map(|()| turns)
    }

    /// A shortest solution of a 1D Rubik of six numbers.
    pub fn solve_line(&mut self, line: Line) -> Result<Moves, Error> {
        let length = line.numbers().len();
        if length != LENGTH {
            let cause = format!("the machine holds {LENGTH} numbers, not {length}");
            return Err(Error::bad_input(cause + "; `permafrost line solve` takes other lengths"));
        } else if let Some(why) = Puzzle::CLASSIC.obstacle(line) {
            return Err(Error::no_solution(why));
        }
        let solver = self.line.take().map_or_else(|| Solver::line(&self.settings.watch), Ok)?;
        let (moves, trace) = self.line.insert(solver).solve(&line, &self.settings.watch)?;
        self.accept(Puzzle::CLASSIC.apply(line, &moves).is_solved(), &trace)?;
        Ok(Moves::from_iter(moves))
    }

    fn accept(&self, replays: bool, trace: &Trace) -> Result<(), Error> {
        if !replays {
            return Err(Error::tool("the answer failed its replay; please report this"));
        }
        Ok(self.settings.vcd.iter().try_for_each(|path| trace.save(path))?)
    }
}
