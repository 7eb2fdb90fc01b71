//! The question about any puzzle, as the backend asks it.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use permafrost_hdl::board::{Board, Fpga};
use permafrost_hdl::engine::EngineSpec;
use permafrost_hdl::protocol::{EngineKind, Identity};
use permafrost_puzzles::group::{self, Reach};
use permafrost_puzzles::solve::{Answer, Request, Solver};
use rand::Rng;
use rayon::prelude::*;

use super::{Options, pocket, rubik::Rubik, two_phase::USUAL_CYCLES};
use crate::compiler::CompiledPuzzle;
use crate::engines::{EngineId, cube3};
use crate::input::Entries;
use crate::solver::{Compute, ComputedBy, Deliver, QUICK_ANSWER, Question};
use crate::{Chip, Error, Message, NamedState, Puzzle, State, Watch};

/// A batch is solved in shares that take about this long, so that answers keep coming.
const SHARE_TIME: Duration = Duration::from_millis(100);

/// Asks for short solutions of one puzzle, and keeps the table that they share.
pub struct Search {
    /// With just the moves and the goal of the options.
    pub(super) puzzle: Puzzle,
    pub(super) options: Options,
    pub(super) request: Request,
    pub(super) rubik: Option<Rubik>,
    pub(super) compiled: OnceLock<Result<Arc<CompiledPuzzle>, Message>>,
    pub(super) reach: OnceLock<Result<Reach, group::Error>>,
    solver: OnceLock<Result<Solver, group::Error>>,
}

pub(crate) enum Route<'a> {
    Pocket,
    TwoPhase(&'a Rubik),
    Compiled,
}

impl Search {
    /// Refuses options that do not suit the puzzle. No table is made yet.
    pub fn new(puzzle: &Puzzle, options: Options) -> Result<Search, Error> {
        let (puzzle, request) = (options.cut(puzzle)?, options.request()?);
        request.check(&puzzle.0)?;
        let rubik = Rubik::new(&puzzle, &options, request.memory);
        let (solver, compiled, reach) = Default::default();
        Ok(Search { puzzle, options, request, rubik, solver, compiled, reach })
    }

    /// The puzzle, with just the moves and the goal of the options.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The state that a scramble gives, or a cube's stickers.
    pub fn state(&self, text: &str) -> Result<State, Error> {
        Ok(self.puzzle.0.read_line_in(text, self.options.order)?)
    }

    /// The states in the text of a state file: `.tws` scrambles, a KPuzzle pattern or stickers.
    pub fn states(&self, text: &str) -> Result<Vec<NamedState>, Error> {
        Ok(self.puzzle.0.read_states(text, self.options.order)?)
    }

    /// The states of a list, a table or a timer's export.
    pub fn entries(&self, path: &Path, watch: &Watch) -> Result<Entries<State>, Error> {
        let (puzzle, order) = (self.puzzle.clone(), self.options.order);
        let parse = move |text: &str| Ok(puzzle.0.read_line_in(text, order)?);
        Entries::twisty(path, self.puzzle.name(), parse, watch)
    }

    /// A short sequence that leads to a uniformly random state.
    pub fn scramble(&self, rng: &mut impl Rng, watch: &Watch) -> Result<String, Error> {
        match &self.rubik {
            Some(rubik) => rubik.scramble(rng, watch),
            None => Ok(self.solver()?.scramble(rng, watch)?),
        }
    }

    /// How many states lie at each distance from the goal. What will not fit is refused at once.
    pub fn census(&self, watch: &Watch) -> Result<Vec<usize>, Error> {
        Ok(self.solver()?.census(watch)?)
    }

    /// Solves one state on the CPU.
    pub(super) fn answer(&self, state: &State, watch: &Watch) -> Result<Answer, Error> {
        let general = || Ok(self.solver()?.solve(state, watch)?);
        let Some(rubik) = &self.rubik else { return general() };
        match rubik.solve(state, watch) {
            answer if !self.options.auf => answer,
            // Only the general search can use the free turns, and it reaches only near cubes.
            Ok(short) => {
                let near = short.optimal.then(general).transpose()?.filter(|near| near.optimal);
                let half_turn = if self.request.quarter_turns { 2 } else { 1 };
                Ok(near.unwrap_or_else(|| short.with_free_ends(half_turn)))
            }
            Err(Error::NoSolution(_)) => general(),
            failure => failure,
        }
    }

    /// Which of the chip's engines is for this question.
    pub(crate) fn route(&self) -> Route<'_> {
        match &self.rubik {
            Some(rubik) => Route::TwoPhase(rubik),
            _ if pocket::has_engine(&self.puzzle, &self.options) => Route::Pocket,
            _ => Route::Compiled,
        }
    }

    fn solver(&self) -> Result<&Solver, Error> {
        let solver =
            self.solver.get_or_init(|| Solver::new((*self.puzzle.0).clone(), self.request));
        Ok(solver.as_ref().map_err(Clone::clone)?)
    }
}

impl Question for Search {
    type Puzzle = State;
    type Solution = Answer;
}

impl Compute<State, Answer> for Search {
    fn engine(&self) -> EngineId {
        let cube = EngineKind::Cube.into();
        match self.route() {
            Route::Pocket => cube,
            Route::TwoPhase(_) => cube3::ID,
            Route::Compiled => self.compiled().map_or(cube, |made| made.id()),
        }
    }

    fn engine_spec(&self, board: &Board, watch: &Watch) -> Result<Arc<dyn EngineSpec>, Error> {
        match self.route() {
            Route::Pocket => Ok(EngineKind::Cube.spec()),
            Route::TwoPhase(_) => cube3::spec(board, watch),
            Route::Compiled => self.compiled()?.spec(board, watch),
        }
    }

    fn unsupported(&self, state: &State, _: Option<&Identity>) -> Option<String> {
        match self.route() {
            Route::Pocket => None,
            Route::TwoPhase(rubik) => rubik.obstacle().map(String::from),
            Route::Compiled => self.compiled_obstacle(state),
        }
    }

    fn cycles(&self, _: &State, _: Fpga) -> u64 {
        match self.route() {
            Route::Pocket => QUICK_ANSWER,
            Route::TwoPhase(_) => USUAL_CYCLES,
            Route::Compiled => self.rough_cycles().max(QUICK_ANSWER),
        }
    }

    fn on_chip(
        &mut self,
        chip: &mut Chip,
        states: &[State],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        match self.route() {
            Route::Pocket => pocket::on_chip(&self.puzzle, chip, states, watch, deliver),
            Route::TwoPhase(rubik) => rubik.on_chip(chip, states, watch, deliver),
            Route::Compiled => self.on_compiled(chip, states, watch, deliver),
        }
    }

    fn on_cpu(
        &mut self,
        mut states: &[State],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        self.rubik.iter().for_each(|rubik| rubik.store.expect(states.len()));
        let mut count = 1;
        while !states.is_empty() {
            let (began, share) = (Instant::now(), &states[..count.min(states.len())]);
            if let Some(Ok(solver)) = self.solver.get() {
                solver.expect(states.len());
            }
            let answers: Vec<_> = match share {
                [state] => vec![self.answer(state, watch)],
                _ => share.par_iter().map(|state| self.answer(state, watch)).collect(),
            };
            for answer in answers {
                match answer {
                    Err(error @ (Error::Stopped(_) | Error::Tool(_))) => return Err(error),
                    answer => deliver(answer, ComputedBy::Cpu)?,
                }
            }
            states = &states[share.len()..];
            if !states.is_empty() {
                watch.check()?;
                count = if began.elapsed() < SHARE_TIME { 2 * count } else { count };
                count = count.max(2 * rayon::current_num_threads());
            }
        }
        Ok(())
    }
}
