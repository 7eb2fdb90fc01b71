//! Any puzzle: the optimal search where it reaches, and the group solver beyond.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use itertools::Itertools;
use permafrost_puzzles::group::{self, Budget, Reach};
use permafrost_puzzles::model::{self, Drawing};
use permafrost_puzzles::solve::{Fallback, GeneralSolver, Grip, MOST_SLACK, Request};
use rand::Rng;

use super::{Table, TwoPhase};
use crate::solve::problem::{Problem, SCHEMES_KEPT};
use crate::solve::{Answer, Metric, Options, Start};
use crate::{Error, Message, State, Watch};

pub struct General {
    problem: Arc<Problem>,
    /// A better fallback than the group solver.
    two_phase: Option<Arc<TwoPhase>>,
    solver: OnceLock<Result<Arc<GeneralSolver>, group::Error>>,
    drawn: Mutex<Drawn>,
}

/// What is kept for each drawing of a cube's pattern.
#[derive(Default)]
struct Drawn {
    reaches: HashMap<Drawing, Arc<Reach>>,
    solvers: HashMap<Drawing, Arc<GeneralSolver>>,
    /// Set once a second solver is needed. Each then gets a share of the memory.
    is_shared: bool,
}

impl General {
    pub fn new(problem: &Arc<Problem>, two_phase: Option<Arc<TwoPhase>>) -> General {
        // The two phases solve the whole cube, which need not show a pattern.
        let two_phase = two_phase.filter(|_| problem.stickers().is_none());
        General {
            problem: problem.clone(),
            two_phase,
            solver: OnceLock::new(),
            drawn: Mutex::default(),
        }
    }

    /// Refuses a problem with an option that this search cannot keep.
    pub fn check(problem: &Arc<Problem>) -> Result<(), Error> {
        request(problem)?.check(&problem.puzzle.0)?;
        // Some faults of a pattern are the same for every cube.
        if let Ok(Some(drawings)) = problem.drawings(&problem.puzzle.start().clone().into()) {
            problem.puzzle.0.aimed_at_drawing(&drawings[0])?;
        }
        Ok(())
    }

    /// Says how many states are coming, so that the table grows early.
    pub fn expect(&self, states: usize) {
        self.solver.get().into_iter().flatten().for_each(|solver| solver.expect(states));
        let drawn = self.drawn();
        drawn.solvers.values().for_each(|solver| solver.expect(states / drawn.solvers.len()));
    }

    pub fn solve(&self, start: &Start, watch: &Watch) -> Result<Answer, Error> {
        let Options { goal, colour, .. } = self.problem.options;
        let grips = |(goal, colour)| Grip::all(goal, colour, start.scheme(&self.problem.puzzle));
        let grips = goal.zip(colour).map(grips).transpose()?;
        let fallback = self
            .two_phase
            .as_deref()
            .map(|two_phase| move |state: &State, watch: &Watch| two_phase.fallback(state, watch));
        let fallback = fallback.as_ref().map(|fallback| fallback as &Fallback);
        self.ask(start, watch, |solver, state, watch| match &grips {
            None => Ok(solver.solve_with(state, fallback, watch)?),
            Some(grips) => Ok(solver.solve_in(state, grips, fallback, watch)?),
        })
    }

    /// The optimal answer, if the state is so near that a brief search finds it.
    pub fn near(&self, start: &Start, watch: &Watch) -> Result<Option<Answer>, Error> {
        let far = || Error::no_solution("the state is not near");
        match self
            .ask(start, watch, |solver, state, watch| solver.near(state, watch)?.ok_or_else(far))
        {
            Err(Error::NoSolution(_)) => Ok(None),
            near => near.map(Some),
        }
    }

    pub fn scramble(&self, rng: &mut impl Rng, watch: &Watch) -> Result<String, Error> {
        Ok(self.solver_as_drawn()?.scramble(rng, watch)?)
    }

    pub fn census(&self, watch: &Watch) -> Result<Vec<usize>, Error> {
        Ok(self.solver_as_drawn()?.census(watch)?)
    }

    /// Has `search` solve the state for the goal, or for a cube's pattern in the holds that count.
    fn ask(
        &self,
        start: &Start,
        watch: &Watch,
        search: impl Fn(&GeneralSolver, &State, &Watch) -> Result<Answer, Error>,
    ) -> Result<Answer, Error> {
        let state = start.state(&self.problem.puzzle);
        let Some(drawings) = self.problem.drawings(start)? else {
            return search(self.solver()?, &state, watch);
        };
        // The holds share one time limit.
        let limit = self.problem.options.time_limit.filter(|_| drawings.len() > 1);
        let watch = &watch.within(limit);
        let solve = |drawing: &Drawing| search(&*self.solver_for(drawing)?, &state, watch);
        let as_drawn = Some(&drawings[0]).filter(|drawing| drawing.rotation.is_empty());
        match as_drawn {
            _ if drawings.len() == 1 => solve(&drawings[0]),
            Some(as_drawn) if self.reaches(as_drawn, &state, watch)? => {
                let nearer = self.nearer_hold(&drawings, &state, watch)?;
                let mut answer = solve(nearer.unwrap_or(as_drawn))?;
                answer.optimal &= nearer.is_none() || answer.best.length() == 0;
                Ok(answer)
            }
            _ => {
                let mut outcomes = Vec::new();
                for drawing in drawings.iter() {
                    if self.reaches(drawing, &state, watch)? {
                        outcomes.push(solve(drawing));
                    }
                }
                // With no hold in reach, the search itself gives the cause.
                self.best_of(outcomes).unwrap_or_else(|| solve(&drawings[0]))
            }
        }
    }

    /// A big cube's moves can turn it over, but that would put a near state out of the optimal
    /// search's reach. So unless a proof is wanted, the hold that looks most like the state is taken.
    fn nearer_hold<'a>(
        &self,
        drawings: &'a [Drawing],
        state: &State,
        watch: &Watch,
    ) -> Result<Option<&'a Drawing>, Error> {
        let (puzzle, options) = (&self.problem.puzzle.0, &self.problem.options);
        let must_prove = options.optimal || options.slack.is_some() || options.max_length.is_some();
        let faces = puzzle.faces(state);
        match drawings.iter().min_by_key(|drawing| drawing.differences(&faces)) {
            Some(nearest) if puzzle.cube_size() > Some(3) && !must_prove => {
                let is_other =
                    !nearest.rotation.is_empty() && self.reaches(nearest, state, watch)?;
                Ok(is_other.then_some(nearest))
            }
            _ => Ok(None),
        }
    }

    /// One answer from those for several holds.
    fn best_of(&self, outcomes: Vec<Result<Answer, Error>>) -> Option<Result<Answer, Error>> {
        let (answers, failures): (Vec<_>, Vec<_>) = outcomes.into_iter().partition_result();
        let (proved_none, mut faults): (Vec<_>, Vec<_>) =
            failures.into_iter().partition(|failure| matches!(failure, Error::NoSolution(_)));
        let was_stopped = faults.iter().any(|fault| matches!(fault, Error::Stopped(_)));
        faults.retain(|fault| answers.is_empty() || !matches!(fault, Error::Stopped(_)));
        let shortest = answers.iter().min_by_key(|answer| answer.best.length());
        let (Some(shortest), []) = (shortest, &faults[..]) else {
            return faults.into_iter().chain(proved_none).next().map(Err);
        };
        let Options { slack, solutions, .. } = self.problem.options;
        let longest = slack.map_or(usize::MAX, |slack| shortest.best.length() + slack as usize);
        let wanted = solutions.map_or(if slack.is_some() { usize::MAX } else { 1 }, usize::from);
        let all = answers.iter().flat_map(Answer::solutions).sorted_by_key(|it| it.length());
        let kept = all.unique_by(|it| it.moves()).filter(|it| it.length() <= longest).take(wanted);
        let mut answer = shortest.clone();
        answer.others = kept.skip(1).cloned().collect();
        answer.optimal = !was_stopped && answers.iter().all(|answer| answer.optimal);
        answer.incomplete = was_stopped || answers.iter().any(|answer| answer.incomplete);
        Some(Ok(answer))
    }

    fn solver(&self) -> Result<&Arc<GeneralSolver>, Error> {
        if self.solver.get().is_none() {
            let request = request(&self.problem)?;
            let puzzle = || (*self.problem.puzzle.0).clone();
            self.solver.get_or_init(|| GeneralSolver::new(puzzle(), request).map(Arc::new));
        }
        Ok(self.solver.wait().as_ref().map_err(Clone::clone)?)
    }

    /// The solver for a state that has no hold or colours of its own.
    fn solver_as_drawn(&self) -> Result<Arc<GeneralSolver>, Error> {
        if self.problem.options.colour.is_some() {
            return Err(Error::bad_input(
                "a census or a scramble builds its goal on the D face, and takes no colour",
            ));
        }
        match self.problem.drawings(&self.problem.puzzle.start().clone().into())? {
            Some(drawings) => self.solver_for(&drawings[0]),
            None => self.solver().cloned(),
        }
    }

    fn solver_for(&self, drawing: &Drawing) -> Result<Arc<GeneralSolver>, Error> {
        let mut drawn = self.drawn();
        if let Some(solver) = drawn.solvers.get(drawing) {
            return Ok(solver.clone());
        } else if drawn.solvers.len() == if drawn.is_shared { SCHEMES_KEPT } else { 1 } {
            drawn.solvers.clear();
            drawn.is_shared = true;
        }
        let mut request = request(&self.problem)?;
        request.memory /= if drawn.is_shared { SCHEMES_KEPT } else { 1 };
        let solver = Arc::new(GeneralSolver::new(self.aimed_at(drawing)?, request)?);
        Ok(drawn.solvers.entry(drawing.clone()).or_insert(solver).clone())
    }

    fn reaches(&self, drawing: &Drawing, state: &State, watch: &Watch) -> Result<bool, Error> {
        let mut drawn = self.drawn();
        if !drawn.reaches.contains_key(drawing) {
            if drawn.reaches.len() == SCHEMES_KEPT.pow(2) {
                drawn.reaches.clear();
            }
            let budget = Budget { watch, memory: self.problem.options.bytes() };
            let reach = Reach::new(&self.aimed_at(drawing)?, budget)?;
            drawn.reaches.insert(drawing.clone(), Arc::new(reach));
        }
        let reach = drawn.reaches[drawing].clone();
        drop(drawn);
        let is_reached = reach.check(state, watch).is_ok();
        Ok(watch.check().map(|()| is_reached)?)
    }

    fn aimed_at(&self, drawing: &Drawing) -> Result<model::Puzzle, Error> {
        Ok(self.problem.puzzle.0.aimed_at_drawing(drawing)?)
    }

    fn drawn(&self) -> MutexGuard<'_, Drawn> {
        self.drawn.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The options as the general search takes them, or why it cannot keep one.
fn request(problem: &Arc<Problem>) -> Result<Request, Error> {
    let options = &problem.options;
    let &Options {
        goal,
        metric,
        ref prices,
        auf,
        slack,
        solutions,
        max_length,
        optimal,
        search_time,
        time_limit,
        memory: _,
        // These are in the puzzle, or in how it is read.
        moves: _,
        colour: _,
        to: _,
        robot: _,
        form: _,
        order: _,
    } = options;
    let cause = if prices.is_some() {
        return Err(Table::refusal("prices need", problem));
    } else if let Some(goal) = goal.filter(|goal| goal.is_in_any_colour()) {
        return Err(Table::refusal(&format!("the goal `{}` needs", goal.name()), problem));
    } else if slack > Some(MOST_SLACK as f64) {
        let cause = Message::from(format!("the slack may be at most {MOST_SLACK} moves"));
        cause.remedy("slack", format!("{MOST_SLACK} or less"))
    } else if metric == Metric::Axial {
        let cause = match problem.puzzle.cube_size() {
            Some(3) if auf => {
                "free U turns in axial steps need the whole cube, with U among five or six faces"
            }
            Some(3) if slack.is_some() => {
                "no search lists every solution in axial steps; ask for a number of them"
            }
            Some(3) => {
                "axial steps need the whole cube as the goal, and five or six faces as the moves"
            }
            _ => "only the 3x3x3 can be solved in axial steps",
        };
        Message::from(cause).remedy("metric", "htm")
    } else {
        return Ok(Request {
            metric,
            auf,
            slack: slack.map(|slack| slack as usize),
            solutions: solutions.map_or(1, usize::from),
            max_length,
            optimal,
            search_time,
            time_limit,
            memory: options.bytes(),
        });
    };
    Err(Error::BadInput(cause))
}
