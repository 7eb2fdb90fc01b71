//! The whole 3x3x3, by Kociemba's two phases.

use std::sync::Arc;

use itertools::Itertools;
use permafrost_puzzles::cube2::Face;
use permafrost_puzzles::cube3::{self, Cubie, FaceTurn, Failure, Request};
use permafrost_puzzles::message::none_so_short;
use rand::Rng;

use super::General;
use crate::solve::problem::{Problem, impossible_pattern};
use crate::solve::store::Store;
use crate::solve::{Answer, Options, Start};
use crate::{Error, Stopped, Watch};

/// A question that the two-phase search can answer, and its tables.
pub struct TwoPhase {
    pub problem: Arc<Problem>,
    /// The face that may not turn.
    pub unused: Option<Face>,
    store: Store,
}

impl TwoPhase {
    /// `None` unless every piece of a 3x3x3 is to be put in place, by five or six faces.
    pub fn new(problem: &Arc<Problem>) -> Option<TwoPhase> {
        let &Options {
            goal,
            metric,
            ref prices,
            auf,
            slack,
            solutions,
            optimal,
            search_time,
            // The search keeps these.
            moves: _,
            to: _,
            max_length: _,
            time_limit: _,
            memory: _,
            form: _,
            order: _,
        } = &problem.options;
        let is_whole = problem.puzzle.cube_size() == Some(3)
            && goal.is_none()
            && problem.stickers().is_none_or(|pattern| pattern.is_complete());
        let is_kept = prices.is_none() && slack.is_none() && !(auf && optimal);
        if !is_whole || !is_kept || solutions.is_some() || search_time.is_some() {
            return None;
        }
        let moves = problem.puzzle.0.generators();
        let (used, unused): (Vec<_>, Vec<_>) = (Face::ALL.into_iter())
            .partition(|face| moves.iter().any(|generator| generator.name == face.to_string()));
        let unused = unused.into_iter().at_most_one().ok().filter(|_| used.len() == moves.len())?;
        if auf && unused == Some(Face::U) {
            return None;
        }
        let store = Store::new(metric, problem.options.bytes());
        Some(TwoPhase { problem: problem.clone(), unused, store })
    }

    /// Says how many cubes are coming.
    pub fn expect(&self, cubes: usize) {
        self.store.expect(cubes);
    }

    /// The cube whose solutions take `start` to the goal, or why it has none.
    pub fn cube(&self, start: &Start) -> Result<Cubie, Error> {
        let puzzle = &self.problem.puzzle;
        let cube: Cubie = puzzle.0.cubies(&start.state(puzzle))?.into();
        let Some(drawings) = self.problem.drawings(start)? else { return Ok(cube) };
        // Face turns leave the centres where they are, so only one hold can be reached.
        let is_held_alike =
            |faces: &Vec<Face>| faces.iter().skip(4).step_by(9).copied().eq(Face::ALL);
        let faces = drawings.iter().filter_map(|drawing| drawing.complete()).find(is_held_alike);
        let pattern = puzzle.0.with_faces(&faces.ok_or_else(impossible_pattern)?);
        let target: Cubie = (puzzle.0.cubies(&pattern))
            .map_err(|fault| Error::NoSolution(fault.message().about("the pattern")))?
            .into();
        Ok(target.inverse().then(&cube))
    }

    /// Solves a state. If the search is cut short, the answer is the best so far.
    pub fn solve(&self, start: &Start, general: &General, watch: &Watch) -> Result<Answer, Error> {
        let Options { auf, metric, .. } = self.problem.options;
        let found = self.search(&self.cube(start)?, watch).map(|(found, incomplete)| {
            let mut answer =
                Answer::new(found.best.turns.iter().join(" "), found.best.length, found.optimal);
            answer.incomplete = incomplete;
            answer
        });
        match found {
            found if !auf => found,
            // Only the general search can use the free turns, and it reaches only near cubes.
            Ok(short) => {
                let near = short.optimal.then(|| general.solve(start, watch)).transpose()?;
                let near = near.filter(|near| near.optimal);
                Ok(near.unwrap_or_else(|| short.with_free_ends(metric.half_turn())))
            }
            Err(Error::NoSolution(_)) => general.solve(start, watch),
            failure => failure,
        }
    }

    /// A short sequence that leads to a uniformly random state.
    pub fn scramble(&self, rng: &mut impl Rng, watch: &Watch) -> Result<String, Error> {
        let (answer, _) = self.search(&Cubie::random(rng), watch)?;
        Ok(FaceTurn::undoing(&answer.best.turns).iter().join(" "))
    }

    /// The best solution, and whether the search was cut short.
    fn search(&self, cube: &Cubie, watch: &Watch) -> Result<(cube3::Answer, bool), Error> {
        let Options { max_length, optimal, time_limit, .. } = self.problem.options;
        let most = max_length.unwrap_or(usize::MAX);
        let request = Request { unused: self.unused, max_length, optimal, ..Request::default() };
        let tables = self.store.tables(watch)?;
        let limited = time_limit.map_or_else(|| watch.clone(), |limit| watch.within(limit));
        match cube3::solve(cube, &request, &tables, &limited) {
            Ok(answer) => Ok((answer, false)),
            Err(Failure::Flawed(flaw)) => Err(Error::no_solution(flaw)),
            Err(Failure::NoneSoShort) => Err(Error::no_solution(none_so_short(most))),
            Err(Failure::Stopped(why, best)) => match watch.check() {
                Ok(()) | Err(Stopped::Cancelled) => Ok((best, true)),
                Err(_) => Err(why.into()),
            },
        }
    }
}
