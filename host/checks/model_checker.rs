//! Solving by model checking, which tries the register machines' Verilog with no search engine.

use permafrost_puzzles::cube2::{self, Cube, Turn};
use permafrost_puzzles::line::{LENGTH, Line, Puzzle};
use permafrost_puzzles::search::chip::Word;
use permafrost_sim::formal::{BoundedSearch, Trace};

use crate::engines::EngineId;
use crate::solve::{Answer, Search, Start};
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
    cube: Option<BoundedSearch<Cube, Turn>>,
    line: Option<BoundedSearch<Line, u8>>,
    /// With the engine that names its puzzle.
    compiled: Option<(EngineId, BoundedSearch<Word, usize>)>,
}

impl ModelChecker {
    /// It uses the settings' watch and waveform. Each machine is elaborated when first needed.
    pub fn new(settings: Settings) -> ModelChecker {
        ModelChecker { settings, cube: None, line: None, compiled: None }
    }

    /// A shortest solution of a 2x2x2 cube.
    pub fn solve_cube(&mut self, cube: &Cube) -> Result<Vec<Turn>, Error> {
        let solver =
            self.cube.take().map_or_else(|| BoundedSearch::cube(&self.settings.watch), Ok)?;
        let (turns, trace) = self.cube.insert(solver).solve(cube, &self.settings.watch)?;
        self.accept(cube2::solves(&turns, cube), &trace).map(|()| turns)
    }

    /// A shortest solution of a 1D Rubik of six numbers.
    pub fn solve_line(&mut self, line: Line) -> Result<Vec<u8>, Error> {
        let length = line.numbers().len();
        if length != LENGTH {
            let cause = format!("the machine holds {LENGTH} numbers, not {length}");
            return Err(Error::bad_input(cause + "; `permafrost line solve` takes other lengths"));
        } else if let Some(why) = Puzzle::CLASSIC.why_unsolvable(line) {
            return Err(Error::no_solution(why));
        }
        let solver =
            self.line.take().map_or_else(|| BoundedSearch::line(&self.settings.watch), Ok)?;
        let (moves, trace) = self.line.insert(solver).solve(&line, &self.settings.watch)?;
        self.accept(Puzzle::CLASSIC.apply(line, &moves).is_solved(), &trace)?;
        Ok(moves)
    }

    /// A shortest solution by the moves and for the goal of `search`, from its compiled machine.
    pub fn solve_state(&mut self, search: &Search, state: &Start) -> Result<Answer, Error> {
        let (puzzle, watch) = (search.compiled()?, &self.settings.watch);
        let (packing, start) = (puzzle.space()?.packing(), search.solvable(state)?);
        let solver = match self.compiled.take().filter(|(id, _)| *id == puzzle.id()) {
            Some((_, solver)) => solver,
            None => BoundedSearch::compiled(&puzzle.mechanism, packing, watch)?,
        };
        let (moves, trace) = self.compiled.insert((puzzle.id(), solver)).1.solve(&start, watch)?;
        let end = moves.iter().fold(start, |state, index| packing.turned(state, index + 1));
        self.accept(packing.goals().contains(&end), &trace)?;
        Ok(Answer::new(puzzle.mechanism.spell(&moves), moves.len(), true))
    }

    fn accept(&self, replays: bool, trace: &Trace) -> Result<(), Error> {
        if !replays {
            return Err(Error::tool("the answer failed its replay; please report this"));
        }
        Ok(self.settings.vcd.iter().try_for_each(|path| trace.save(path))?)
    }
}
