//! The whole 3x3x3, by Kociemba's two phases.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use itertools::Itertools;
use permafrost_puzzles::cube2::Face;
use permafrost_puzzles::cube3::{self, Cubie, FaceTurn, Failure, Request, Solution, Tables};
use permafrost_puzzles::message::none_so_short;
use permafrost_puzzles::solve::{self, undo_scramble};
use rand::Rng;

use super::General;
use crate::solve::problem::{Problem, impossible_pattern};
use crate::solve::store::Store;
use crate::solve::{Answer, Metric, Options, Sequence, Start};
use crate::{Error, State, Watch};

/// A plain search reaches this length, so a greatest length below it means a long one.
const USUAL_LENGTH: usize = 20;
/// A search this long, or for this many solutions, repays the large tables.
const LONG_SEARCH: Duration = Duration::from_millis(500);
const MANY_SOLUTIONS: usize = 100;
/// Under a shorter time limit, one cube cannot wait for the large tables to be made.
const PATIENT: Duration = Duration::from_secs(5);

/// The two-phase search and its tables, for a 3x3x3 whose moves hold five or six faces.
pub struct TwoPhase {
    pub problem: Arc<Problem>,
    /// The face that may not turn.
    pub unused: Option<Face>,
    /// Whether other moves are allowed too, which this search does not make.
    pub has_other_moves: bool,
    store: Store,
    is_batch: AtomicBool,
}

impl TwoPhase {
    /// `None` unless the puzzle is a 3x3x3 with five or six faces among its moves.
    pub fn new(problem: &Arc<Problem>) -> Option<TwoPhase> {
        let (moves, options) = (problem.puzzle.0.generators(), &problem.options);
        let (used, unused): (Vec<_>, Vec<_>) = (Face::ALL.into_iter())
            .partition(|face| moves.iter().any(|generator| generator.name == face.to_string()));
        let unused = unused.into_iter().at_most_one().ok()?;
        (problem.puzzle.cube_size() == Some(3)).then(|| TwoPhase {
            problem: problem.clone(),
            unused,
            has_other_moves: used.len() < moves.len(),
            store: Store::new(options.metric, options.bytes()),
            is_batch: AtomicBool::new(false),
        })
    }

    /// Whether it keeps every option. If not, it is only the general search's fallback.
    pub fn keeps_options(&self) -> bool {
        let &Options {
            goal,
            ref prices,
            auf,
            slack,
            optimal,
            // It comes only with a goal.
            colour: _,
            // The search keeps these.
            moves: _,
            to: _,
            metric: _,
            solutions: _,
            max_length: _,
            search_time: _,
            time_limit: _,
            memory: _,
            robot: _,
            form: _,
            order: _,
        } = &self.problem.options;
        let is_whole =
            goal.is_none() && self.problem.stickers().is_none_or(|pattern| pattern.is_complete());
        let needs_other_moves = self.has_other_moves && optimal;
        let lacks_free_face = auf && self.unused == Some(Face::U);
        is_whole && prices.is_none() && slack.is_none() && !needs_other_moves && !lacks_free_face
    }

    /// Says how many cubes are coming.
    pub fn expect(&self, cubes: usize) {
        self.is_batch.fetch_or(cubes > 1, Relaxed);
        self.store.expect(cubes);
    }

    /// The tables for the next cube.
    pub fn tables(&self, watch: &Watch) -> Result<Arc<Tables>, Error> {
        let Options { search_time, solutions, .. } = self.problem.options;
        let is_long = search_time >= Some(LONG_SEARCH)
            || solutions.is_some_and(|count| count.get() >= MANY_SOLUTIONS);
        if is_long { self.large_tables(watch) } else { self.store.tables(watch) }
    }

    /// The tables for a search that lists very many solutions.
    pub fn large_tables(&self, watch: &Watch) -> Result<Arc<Tables>, Error> {
        if self.problem.options.time_limit.is_none_or(|limit| limit >= PATIENT) {
            self.store.expect_long_search();
        }
        self.store.tables(watch)
    }

    /// The cube whose solutions take `start` to the goal, or why it has none.
    pub fn cube(&self, start: &Start) -> Result<Cubie, Error> {
        let puzzle = &self.problem.puzzle;
        let cube: Cubie = puzzle.0.cubies(&start.state(puzzle))?;
        let Some(drawings) = self.problem.drawings(start)? else { return Ok(cube) };
        // Face turns leave the centres where they are, so only one hold can be reached.
        let mut complete = drawings.iter().filter_map(|drawing| drawing.complete());
        let faces =
            complete.find(|faces| has_centres_home(faces)).ok_or_else(impossible_pattern)?;
        let target: Cubie = (puzzle.0.cubies(&puzzle.0.with_faces(&faces)))
            .map_err(|fault| Error::NoSolution(fault.message().about("the pattern")))?;
        Ok(target.inverse().then(&cube))
    }

    /// Solves a state. If the search is cut short, the answer is the best so far.
    pub fn solve(&self, start: &Start, general: &General, watch: &Watch) -> Result<Answer, Error> {
        let limit = self.problem.options.time_limit;
        let limited = || watch.within(limit);
        // A batch shares its tables, so the cube that waits for them is not charged.
        let (early, tables) = (limited(), self.tables(watch)?);
        let limited = if self.is_batch.load(Relaxed) { limited() } else { early };
        let cube = self.cube(start)?;
        let search = || self.search(&cube, self.undone(start), &tables, &limited);
        match self.has_other_moves {
            false => search(),
            // Only the general search makes those, and it reaches only near cubes.
            true => match general.near(start, &limited) {
                Ok(Some(near)) => Ok(near),
                Ok(None) | Err(Error::Stopped(_)) => match search() {
                    Err(Error::NoSolution(_)) => general.solve(start, &limited),
                    found => found.map(unproved),
                },
                Err(error) => Err(error),
            },
        }
    }

    /// Distinct solutions, each found when it is asked for.
    pub fn solutions(
        &self,
        start: &Start,
        watch: &Watch,
    ) -> Result<impl Iterator<Item = Result<Sequence, Error>> + Send + use<>, Error> {
        let (cube, request) = (self.cube(start)?, self.cpu_request());
        let solutions = cube3::Solutions::new(&cube, &request, self.tables(watch)?, watch);
        let solutions = solutions.map_err(|failure| self.explain(failure))?;
        Ok(solutions.map(|solution| Ok(sequence(&solution?))))
    }

    /// Face turns that solve the whole cube, for the general search to fall back on.
    pub fn fallback(&self, state: &State, watch: &Watch) -> Option<String> {
        let puzzle = &self.problem.puzzle.0;
        // The whole cube may be solved in any hold, but a part of it only around its own centres.
        if puzzle.is_aimed() && !has_centres_home(&puzzle.faces(state)) {
            return None;
        }
        let (cube, tables) = (puzzle.cubies(state).ok()?, self.store.tables(watch).ok()?);
        let request = Request { unused: self.unused, ..Request::default() };
        match cube3::solve(&cube, &request, &tables, watch) {
            Ok(found) | Err(Failure::Stopped(_, found)) => Some(found.best.turns.iter().join(" ")),
            Err(_) => None,
        }
    }

    /// A short sequence that leads to a uniformly random state.
    pub fn scramble(&self, rng: &mut impl Rng, watch: &Watch) -> Result<String, Error> {
        let request = Request { auf: false, solutions: 1, ..self.cpu_request() };
        let found = cube3::solve(&Cubie::random(rng), &request, &*self.tables(watch)?, watch);
        let turns = found.map_err(|failure| self.explain(failure))?.best.turns;
        Ok(FaceTurn::undoing(&turns).iter().join(" "))
    }

    /// The search's answer, unless the scramble `undone` is shorter.
    fn search(
        &self,
        cube: &Cubie,
        undone: Option<Sequence>,
        tables: &Tables,
        watch: &Watch,
    ) -> Result<Answer, Error> {
        let mut request = self.cpu_request();
        let most = request.max_length.unwrap_or(usize::MAX);
        // With an answer in hand, a long search for a second one would gain nothing.
        if most < USUAL_LENGTH && undone.as_ref().is_some_and(|it| it.length() <= most) {
            request.max_length = request.max_length.filter(|_| request.optimal);
        }
        let (found, incomplete) = match cube3::solve(cube, &request, tables, watch) {
            Ok(found) => (found, false),
            Err(Failure::Stopped(_, found)) => (found, true),
            Err(failure) => return Err(self.explain(failure)),
        };
        let others = found.others.iter().map(sequence).collect();
        let mut answer = Answer::of(sequence(&found.best), others, found.optimal);
        if let Some(undone) = undone.filter(|undone| undone.length() < answer.best.length()) {
            answer.others.insert(0, std::mem::replace(&mut answer.best, undone));
            answer.from_scramble = true;
        }
        answer.others.retain(|other| other.length() <= most);
        answer.others.truncate(request.solutions - 1);
        answer.incomplete = incomplete;
        Ok(answer)
    }

    /// The scramble undone and simplified, if there is one and its moves are allowed.
    fn undone(&self, start: &Start) -> Option<Sequence> {
        let Problem { puzzle, options, .. } = &*self.problem;
        let is_axial = options.metric == Metric::Axial;
        let metric = if is_axial { Metric::HalfTurns } else { options.metric };
        let request = solve::Request { metric, auf: options.auf, ..Default::default() };
        let state = self.problem.stickers().is_none().then(|| start.state(puzzle))?;
        let undone = undo_scramble(&puzzle.0, &state, &request)?.best;
        if !is_axial {
            return Some(undone);
        }
        let turns =
            undone.moves().split_whitespace().map(FaceTurn::named).collect::<Option<_>>()?;
        Some(sequence(&Solution::new(turns, options.auf, options.metric)))
    }

    fn cpu_request(&self) -> Request {
        let Options { auf, max_length, optimal, search_time, solutions, .. } = self.problem.options;
        let solutions = solutions.map_or(1, usize::from);
        Request { unused: self.unused, auf, max_length, optimal, search_time, solutions }
    }

    fn explain(&self, failure: Failure) -> Error {
        match failure {
            Failure::Flawed(flaw) => Error::no_solution(flaw),
            Failure::NoneSoShort => {
                Error::no_solution(none_so_short(self.problem.options.max_length.unwrap_or(0)))
            }
            Failure::Stopped(why, _) => why.into(),
        }
    }
}

fn sequence(solution: &Solution) -> Sequence {
    Sequence::spelt(solution.turns.iter().join(" "), solution.length, solution.free)
}

/// A proof among face turns says nothing of the other moves.
fn unproved(mut answer: Answer) -> Answer {
    answer.optimal = answer.best.length() == 0;
    answer
}

fn has_centres_home(stickers: &[Face]) -> bool {
    stickers.chunks(9).map(|face| face[4]).eq(Face::ALL)
}
