//! The 2x2x2, whose every state fits in a table.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Once, PoisonError};

use itertools::Itertools;
use permafrost_puzzles::cube2::search::{
    Cost, CostTable, HalfTurnSolver, Rules, Scrambler, Target, TooManySolutions, all_solutions,
};
use permafrost_puzzles::cube2::{Cube, Turn, spell_out};
use permafrost_puzzles::message::none_so_short;
use permafrost_puzzles::solve::MOST_SLACK;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::table_goal::{Aims, Job};
use crate::solve::problem::{Problem, SCHEMES_KEPT, failed_replay};
use crate::solve::{Answer, Draw, Metric, Options, Sequence, Start, scramble};
use crate::solver::{ComputedBy, Deliver};
use crate::{Error, Message, Stopped, Watch};

/// The cubes that one thread takes at a time.
const SHARE: usize = 512;

/// Gives the least cost from each of some cubes to the target.
type Costs<'a> = &'a mut dyn FnMut(&[Cube]) -> Result<Vec<Option<Cost>>, Error>;

pub struct Table {
    problem: Arc<Problem>,
    rules: Rules,
    aims: Aims,
    /// Set if every solution within it is wanted.
    pub slack: Option<Cost>,
    /// Whether each cube has one state to reach, by all nine turns at one price. That needs no
    /// table of costs, and it is what the chip's engine answers.
    pub is_usual: bool,
    solver: HalfTurnSolver,
    cost_tables: Mutex<HashMap<Option<Target>, Arc<CostTable>>>,
    caveat: Once,
}

impl Table {
    /// The table, if the puzzle is a 2x2x2 and it can keep every option. Otherwise, why it cannot.
    pub fn new(problem: &Arc<Problem>) -> Result<Result<Table, String>, Error> {
        let Options {
            metric,
            prices,
            auf,
            slack,
            max_length,
            time_limit,
            // These are in the puzzle and the aims.
            moves: _,
            goal: _,
            colour: _,
            to: _,
            // Every answer is proved best, at once.
            optimal: _,
            search_time: _,
            solutions: _,
            memory: _,
            robot: _,
            form: _,
            order: _,
        } = &problem.options;
        let puzzle = &problem.puzzle.0;
        let lacks = [
            (puzzle.cube_size() != Some(2), "serves no other puzzle"),
            (*auf, "has no free turns"),
            (*metric == Metric::Axial, "counts no axial steps"),
            // The cheapest solution may be too long, where a dearer one is not.
            (
                prices.is_some() && max_length.is_some(),
                "takes prices or a greatest length, not both",
            ),
        ];
        if let Some((_, lack)) = lacks.into_iter().find(|(applies, _)| *applies) {
            return Ok(Err(lack.into()));
        }
        let turns = puzzle.generators().iter().map(|generator| generator.name.parse().ok());
        let (Some(turns), Some(aims)) = (turns.collect::<Option<Vec<Turn>>>(), Aims::new(problem))
        else {
            return Ok(Err("turns U, R and F alone".into()));
        };
        let rules = Rules::new(*metric, &turns, prices.as_ref()).map_err(Error::bad_input)?;
        let is_step = matches!(aims, Aims::Step(_));
        let is_usual = rules == Rules::default()
            && !is_step
            && problem.stickers().is_none_or(|pattern| pattern.is_complete());
        let needs_costs = !is_usual || problem.options.wants_list();
        let bytes = if needs_costs { CostTable::BYTES } else { HalfTurnSolver::BYTES };
        // The general search answers sooner than a table of costs is made.
        let is_hurried =
            time_limit.is_some_and(|limit| limit < CostTable::TIME) && prices.is_none() && !is_step;
        if problem.options.bytes() < bytes {
            let megabytes = bytes.div_ceil(1 << 20);
            return Ok(Err(format!("takes {megabytes} MB, more than the limit on memory")));
        } else if !is_usual && is_hurried {
            return Ok(Err("takes longer to make than the time limit".into()));
        }
        Ok(Ok(Table {
            slack: slack.map(|slack| checked_slack(slack, &rules)).transpose()?,
            problem: problem.clone(),
            rules,
            aims,
            is_usual,
            solver: HalfTurnSolver::default(),
            cost_tables: Mutex::default(),
            caveat: Once::new(),
        }))
    }

    /// The refusal of something that only the table can do, where it is not used.
    pub fn refusal(need: &str, problem: &Arc<Problem>) -> Error {
        match Table::new(problem) {
            Ok(Err(lack)) => Error::bad_input(format!("{need} the 2x2x2's table, which {lack}")),
            Ok(Ok(_)) => {
                Error::bad_input(format!("{need} the 2x2x2's table, which cannot do this"))
            }
            Err(error) => error,
        }
    }

    /// Refuses a cube that has no job.
    #[inline]
    pub fn screen(&self, start: &Start) -> Result<(), Error> {
        match self.aims {
            Aims::Solved if start.is_held() => Ok(()),
            _ => self.job(start).map(drop),
        }
    }

    #[inline]
    pub fn job(&self, start: &Start) -> Result<Job, Error> {
        self.aims.job(&self.problem, start)
    }

    pub fn solve(&self, start: &Start, watch: &Watch) -> Result<Answer, Error> {
        let job = self.job(start)?;
        if self.is_usual && !self.problem.options.wants_list() {
            return self.shortest(&job, &self.solver.solve(&[job.start()])[0]);
        }
        if self.problem.stickers().is_some_and(|pattern| pattern.is_one_face()) {
            let cause = "this pattern asks for one colour on one face, so the length depends on \
                         which is drawn, and another face may be quicker";
            self.caveat.call_once(|| watch.notice(Message::from(cause).remedy("goal", "face")));
        }
        let limit = self.problem.options.time_limit;
        let limited = watch.within(limit);
        let is_cut_short = |why| why == Stopped::Cancelled || watch.check().is_ok();
        let costs = match self.cost_table(&job, &limited) {
            Err(why) if is_cut_short(why) => return self.unproved(&job),
            costs => costs?,
        };
        let cheapest = || {
            let turns = costs.solve(&job.start()).ok_or_else(out_of_reach)?;
            self.answer(self.spelt(&job, &turns)?, Vec::new())
        };
        if !self.problem.options.wants_list() {
            return cheapest();
        }
        let listed = self.list(&job, &mut |cubes| {
            limited.check()?;
            Ok(cubes.iter().map(|cube| costs.cost(cube)).collect())
        });
        match listed {
            Err(Error::Stopped(why)) if is_cut_short(why) => cheapest().map(Answer::cut_short),
            listed => listed,
        }
    }

    /// Solves a batch, every cube of which has a job.
    pub fn solve_all(
        &self,
        starts: &[Start],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        let mut pass_on = |answer| match answer {
            Err(fault @ (Error::Stopped(_) | Error::Tool(_))) => Err(fault),
            answer => deliver(answer, ComputedBy::Cpu),
        };
        if !self.is_usual || self.problem.options.wants_list() {
            return starts.iter().try_for_each(|start| pass_on(self.solve(start, watch)));
        }
        let solve = |starts: &[Start]| -> Result<Vec<_>, Error> {
            let mut jobs = Vec::with_capacity(starts.len());
            for start in starts {
                jobs.push(self.job(start)?);
            }
            let solutions = self.solver.solve(&jobs.iter().map(Job::start).collect_vec());
            Ok(jobs.iter().zip(&solutions).map(|(job, turns)| self.shortest(job, turns)).collect())
        };
        for share in starts.par_chunks(SHARE).map(solve).collect::<Vec<_>>() {
            share?.into_iter().try_for_each(&mut pass_on)?;
        }
        Ok(())
    }

    /// The answer to the usual question, whose shortest solution is `turns`.
    #[inline]
    pub fn shortest(&self, job: &Job, turns: &[Turn]) -> Result<Answer, Error> {
        let best = self.replayed(job, turns, turns.len(), Cost::of_moves(turns.len()))?;
        self.answer(best, Vec::new())
    }

    /// These turns of U, R and F as a solution of `start`, if they are one.
    pub fn replay(&self, start: &Start, moves: &str) -> Result<Sequence, Error> {
        let turns: Result<Vec<Turn>, _> = moves.split_whitespace().map(str::parse).collect();
        self.spelt(&self.job(start)?, &turns.map_err(|_| failed_replay(format!("`{moves}`")))?)
    }

    /// The list that the options ask for. `costs` may be a chip.
    pub fn list(&self, job: &Job, costs: Costs) -> Result<Answer, Error> {
        let wanted = self.problem.options.solutions.map_or(usize::MAX, usize::from);
        let step = self.rules.cheapest();
        let slacks = match self.slack {
            Some(slack) => vec![slack],
            None => (0..=MOST_SLACK).map(|moves| step * moves).collect(),
        };
        let mut listed = Vec::new();
        for slack in slacks {
            if listed.len() < wanted {
                listed = all_solutions(&job.start(), &self.rules, slack, &mut *costs)?;
            }
        }
        let mut solutions = listed.iter().take(wanted).map(|turns| self.spelt(job, turns));
        let best = solutions.next().ok_or_else(out_of_reach)??;
        self.answer(best, solutions.try_collect()?)
    }

    pub fn census(&self, watch: &Watch) -> Result<Vec<usize>, Error> {
        Ok(self.distances(watch)?.census())
    }

    pub fn scrambler(&self, draw: Draw, watch: &Watch) -> Result<scramble::Scrambler<'_>, Error> {
        let is_whole = self.is_usual && matches!(self.aims, Aims::Solved);
        let distance = match draw {
            Draw::Any | Draw::Solved(..) => None,
            Draw::AtDistance(distance) => Some(distance),
            Draw::Competition if is_whole => return Ok(boxed(Scrambler::wca())),
            Draw::Competition => {
                let cause = "a competition's scrambles use all turns of U, R and F, and count each as one move; \
                             leave out the moves, the metric and the goal";
                return Err(Error::bad_input(cause));
            }
        };
        if let Some(scrambler) = distance.filter(|_| is_whole).and_then(Scrambler::at_distance) {
            return Ok(boxed(scrambler));
        }
        let costs = self.distances(watch)?;
        let states = costs.states(distance.map(Cost::of_moves));
        if let (Some(distance), []) = (distance, &states[..]) {
            let furthest = costs.census().len() - 1;
            return Err(Error::bad_input(format_args!(
                "no state is {distance} moves from solved; the furthest are {furthest}"
            )));
        }
        Ok(Box::new(move |rng| {
            let turns = states.choose(rng).and_then(|cube| costs.solve(cube)).unwrap_or_default();
            Ok(spell_out(&turns.iter().rev().map(|turn| turn.inverse()).collect_vec()))
        }))
    }

    /// The number of moves from every state to the goal.
    fn distances(&self, watch: &Watch) -> Result<Arc<CostTable>, Error> {
        if self.problem.options.prices.is_some() {
            return Err(Error::bad_input("a distance counts moves, so it takes no prices"));
        }
        Ok(self.cost_table(&self.job(&Cube::SOLVED.into())?, watch)?)
    }

    fn cost_table(&self, job: &Job, watch: &Watch) -> Result<Arc<CostTable>, Stopped> {
        let mut tables = self.cost_tables.lock().unwrap_or_else(PoisonError::into_inner);
        let (target, room) =
            (job.target().cloned(), self.problem.options.bytes() / CostTable::BYTES);
        if let Some(table) = tables.get(&target) {
            return Ok(table.clone());
        } else if tables.len() >= room.min(SCHEMES_KEPT) {
            tables.clear();
        }
        let _task = watch.task("visiting every state");
        let table =
            CostTable::watched(&self.rules, &target.clone().unwrap_or_else(Target::solved), watch)?;
        Ok(tables.entry(target).or_insert(Arc::new(table)).clone())
    }

    /// With no time for a table of costs: the solution in the fewest half turns, if that will do.
    fn unproved(&self, job: &Job) -> Result<Answer, Error> {
        let turns = self.solver.solve(&[job.start()])[0];
        let best = (self.spelt(job, &turns))
            .map_err(|_| Error::no_solution("no solution was found within the time limit"))?;
        Ok(Answer::of(best, Vec::new(), false).cut_short())
    }

    /// Makes each turn in the cheapest way that the rules have.
    fn spelt(&self, job: &Job, turns: &[Turn]) -> Result<Sequence, Error> {
        let (turns, cost) = self.rules.spell(turns);
        let length = turns.iter().map(|turn| turn.length(self.problem.options.metric)).sum();
        self.replayed(job, &turns, length, cost)
    }

    #[inline]
    fn replayed(
        &self,
        job: &Job,
        turns: &[Turn],
        length: usize,
        cost: Cost,
    ) -> Result<Sequence, Error> {
        let moves = spell_out(turns);
        let Some(rotation) = job.replay(turns) else {
            return Err(failed_replay(format!("`{moves}` for {}", job.cube.facelets())));
        };
        let cost = self.problem.options.prices.is_some().then_some(cost);
        Ok(Sequence::spelt(moves, length, [false; 2]).priced(cost).followed_by(rotation))
    }

    #[inline]
    fn answer(&self, best: Sequence, mut others: Vec<Sequence>) -> Result<Answer, Error> {
        if let Some(most) = self.problem.options.max_length {
            if best.length() > most {
                return Err(Error::no_solution(none_so_short(most)));
            }
            others.retain(|other| other.length() <= most);
        }
        Ok(Answer::of(best, others, true))
    }
}

fn boxed(scrambler: Scrambler) -> scramble::Scrambler<'static> {
    Box::new(move |mut rng| Ok(scrambler.scramble(&mut rng).to_string()))
}

fn checked_slack(slack: f64, rules: &Rules) -> Result<Cost, Error> {
    let most = rules.cheapest() * MOST_SLACK;
    if slack > most.value() {
        let cause = format!("the slack may be at most {MOST_SLACK} times the cheapest move");
        return Err(Error::BadInput(
            Message::from(cause).remedy("slack", format!("{most} or less")),
        ));
    }
    slack.to_string().parse().map_err(Error::bad_input)
}

impl From<TooManySolutions> for Error {
    fn from(too_many: TooManySolutions) -> Error {
        Error::bad_input(too_many)
    }
}

fn out_of_reach() -> Error {
    Error::no_solution("the allowed moves cannot do it: they reach only some of the cube's states")
}
