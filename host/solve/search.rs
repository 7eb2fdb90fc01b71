//! One search for every twisty puzzle.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::chip::Compilation;
use super::problem::{Problem, failed_replay};
use super::strategy::{General, Strategy, TwoPhase};
use super::{Answer, Options, Start};
use crate::solver::{ComputedBy, Deliver};
use crate::{Error, Puzzle, Stopped, Watch};

/// A batch is solved in shares that take about this long, so that answers keep coming.
const SHARE_TIME: Duration = Duration::from_millis(100);

/// Asks for short solutions of one puzzle. It keeps its tables, and clones share them.
#[derive(Clone)]
pub struct Search {
    pub(super) problem: Arc<Problem>,
    pub(super) strategy: Arc<Strategy>,
    /// It also serves what the strategy leaves to it, such as a census.
    pub(super) general: Arc<General>,
    /// Set if the puzzle and its moves allow the two phases, whichever strategy answers.
    pub(super) two_phase: Option<Arc<TwoPhase>>,
    pub(super) compilation: Arc<Compilation>,
    /// Whether a chip is asked only what the 2x2x2's own engine answers.
    pub(crate) keeps_to_cube_engine: bool,
}

impl Search {
    /// Refuses options that do not suit the puzzle. No table is made yet.
    pub fn new(puzzle: &Puzzle, options: Options) -> Result<Search, Error> {
        let problem = Arc::new(Problem::new(puzzle, options)?);
        let two_phase = TwoPhase::new(&problem).map(Arc::new);
        Ok(Search {
            strategy: Arc::new(Strategy::choose(puzzle, &problem, two_phase.as_ref())?),
            general: Arc::new(General::new(&problem, two_phase.clone())),
            two_phase,
            compilation: Arc::default(),
            keeps_to_cube_engine: false,
            problem,
        })
    }

    /// The puzzle, with just the moves and the goal of the options.
    pub fn puzzle(&self) -> &Puzzle {
        &self.problem.puzzle
    }

    /// What it looks for.
    pub fn options(&self) -> &Options {
        &self.problem.options
    }

    /// How many states lie at each distance from the goal. What will not fit is refused at once.
    pub fn census(&self, watch: &Watch) -> Result<Vec<usize>, Error> {
        match &*self.strategy {
            Strategy::Table(table) => table.census(watch),
            _ => self.general.census(watch),
        }
    }

    /// Solves one state on the CPU.
    pub(super) fn answer(&self, start: &Start, watch: &Watch) -> Result<Answer, Error> {
        let answer = match &*self.strategy {
            Strategy::Robot(planning) => return planning.solve(start, watch),
            Strategy::Table(table) => return table.solve(start, watch),
            Strategy::TwoPhase(two_phase) => two_phase.solve(start, &self.general, watch),
            Strategy::General => self.general.solve(start, watch),
        };
        match (answer, watch.check()) {
            // The caller's own deadline fails the call, where the options' time limit does not.
            (Ok(answer), Err(why @ Stopped::Deadline)) if answer.incomplete => Err(why.into()),
            (Err(Error::Stopped(_)), Ok(())) => {
                Err(Error::no_solution("no solution was found within the time limit"))
            }
            (answer, _) => self.problem.replayed(start, answer?, failed_replay),
        }
    }

    /// Solves a batch on every core, and delivers the answers in order.
    pub(super) fn answer_all(
        &self,
        mut starts: &[Start],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        match &*self.strategy {
            Strategy::Table(table) => return table.solve_all(starts, watch, deliver),
            Strategy::TwoPhase(two_phase) => two_phase.expect(starts.len()),
            Strategy::Robot(_) | Strategy::General => {}
        }
        let mut count = 1;
        while !starts.is_empty() {
            let (began, share) = (Instant::now(), &starts[..count.min(starts.len())]);
            self.general.expect(starts.len());
            let answers: Vec<_> = match share {
                [start] => vec![self.answer(start, watch)],
                _ => share.par_iter().map(|start| self.answer(start, watch)).collect(),
            };
            for answer in answers {
                match answer {
                    Err(error @ (Error::Stopped(_) | Error::Tool(_))) => return Err(error),
                    answer => deliver(answer, ComputedBy::Cpu)?,
                }
            }
            starts = &starts[share.len()..];
            if !starts.is_empty() {
                watch.check()?;
                count = if began.elapsed() < SHARE_TIME { 2 * count } else { count };
                count = count.max(2 * rayon::current_num_threads());
            }
        }
        Ok(())
    }
}
