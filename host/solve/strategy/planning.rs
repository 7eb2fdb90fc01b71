//! A robot's plan: the quickest of many solutions, in its own actions.

use std::num::NonZeroUsize;
use std::time::Duration;

use itertools::Itertools;
use permafrost_puzzles::cube2::Face;
use permafrost_puzzles::cube3::reference::ChipMetric;
use permafrost_puzzles::cube3::{FaceTurn, Tables};
use permafrost_puzzles::robot::{Planner, Ranking, Robot, Size, replay};

use super::{Strategy, TwoPhase};
use crate::solve::problem::failed_replay;
use crate::solve::{Answer, Metric, MoveSet, Options, Search, Sequence, Start};
use crate::{Error, Message, Puzzle, Stopped, Watch};

/// The solutions that are ranked for a 2x2x2, the same with a search time, and for part of a 3x3x3.
const CUBE2_SOLUTIONS: usize = 1000;
const CUBE2_SOLUTIONS_WITH_TIME: usize = 20_000;
const PARTIAL_SOLUTIONS: usize = 50;
/// A plan that is this quick cannot be bettered.
const NO_TIME: Duration = Duration::from_micros(1);
/// How many times slower the small tables are at listing solutions.
const SMALL_TABLES_SLOWDOWN: u32 = 20;

/// A robot's planner, and the search whose solutions it ranks.
pub struct Planning {
    pub planner: Planner,
    /// It has the same goal and no robot, and turns only the faces that the robot can.
    pub search: Search,
    pub search_time: Option<Duration>,
    /// That of the image whose solutions are ranked, if a chip searches.
    pub chip_metric: ChipMetric,
}

impl Planning {
    /// Refuses a puzzle that is no small cube, and options that count moves.
    pub fn new(puzzle: &Puzzle, robot: &Robot, options: &Options) -> Result<Planning, Error> {
        let size = match puzzle.cube_size() {
            Some(2) => Size::Two,
            Some(3) => Size::Three,
            _ => return Err(Error::bad_input("a robot solves the 2x2x2 or the 3x3x3")),
        };
        let chip_metric = options.chip_metric();
        check(options)?;
        let planner = Planner::new(robot, size)?;
        let faces = |unused| Face::ALL.into_iter().filter(|&face| face != unused).join(",");
        let moves =
            planner.unused_face().map(|unused| MoveSet::new(puzzle, &faces(unused))).transpose()?;
        let metric = Metric::default();
        let plain = Options { robot: None, search_time: None, moves, metric, ..options.clone() };
        let mut search = Search::new(puzzle, plain.clone())?;
        if !matches!(*search.strategy, Strategy::TwoPhase(_)) {
            if chip_metric == ChipMetric::Axial {
                return Err(Error::bad_input("only the whole 3x3x3 has an image for axial steps"));
            }
            let count = match (size, options.search_time) {
                (Size::Two, None) => CUBE2_SOLUTIONS,
                (Size::Two, Some(_)) => CUBE2_SOLUTIONS_WITH_TIME,
                (Size::Three, _) => PARTIAL_SOLUTIONS,
            };
            let (solutions, search_time) = (NonZeroUsize::new(count), options.search_time);
            search = Search::new(puzzle, Options { solutions, search_time, ..plain })?;
        }
        Ok(Planning { planner, search, search_time: options.search_time, chip_metric })
    }

    /// The search for the whole 3x3x3, if that is what is asked.
    pub fn two_phase(&self) -> Option<&TwoPhase> {
        match &*self.search.strategy {
            Strategy::TwoPhase(two_phase) => Some(two_phase),
            _ => None,
        }
    }

    /// Plans for one cube on the CPU. If it is cut short, the plan is the best so far.
    pub fn solve(&self, start: &Start, watch: &Watch) -> Result<Answer, Error> {
        let limit = self.search.options().time_limit;
        let limited = watch.within(limit);
        let first = self.search.answer(start, watch)?;
        let mut ranking = Ranking::new(&self.planner);
        for solution in first.solutions() {
            ranking.offer(&face_turns(solution)?);
        }
        let searched = self
            .two_phase()
            .map(|two_phase| self.improve(&mut ranking, two_phase, start, &limited));
        let incomplete = match searched {
            Some(Err(Error::Stopped(why)))
                if why == Stopped::Cancelled || watch.check().is_ok() =>
            {
                true
            }
            Some(Err(error)) => return Err(error),
            _ => first.incomplete,
        };
        let mut answer = self.answer(start, &mut ranking, failed_replay)?;
        answer.incomplete = incomplete;
        Ok(answer)
    }

    /// Ranks more solutions, for the search time or for as long as the plan is worth.
    fn improve(
        &self,
        ranking: &mut Ranking,
        two_phase: &TwoPhase,
        start: &Start,
        watch: &Watch,
    ) -> Result<(), Error> {
        if ranking.time().is_some_and(|time| time < NO_TIME) {
            return Ok(());
        }
        let (cube, tables) = (two_phase.cube(start)?, two_phase.large_tables(watch)?);
        let _task = watch.task("looking for a quicker plan");
        match self.search_time {
            // The end of the search time is no failure.
            Some(time) => Ok(ranking
                .search(&cube, &tables, None, &watch.within(time))
                .or_else(|_| watch.check())?),
            None => {
                let has_room = self.search.options().bytes() >= Tables::MOST_BYTES;
                let time = ranking.worthwhile() / if has_room { 1 } else { SMALL_TABLES_SLOWDOWN };
                Ok(ranking.search(&cube, &tables, Some(time), watch)?)
            }
        }
    }

    /// The best plan, once its turns have been replayed against the question, and its actions on
    /// the state machine and the stickers. `wrong` makes the error for turns that fail.
    pub fn answer(
        &self,
        start: &Start,
        ranking: &mut Ranking,
        wrong: fn(String) -> Error,
    ) -> Result<Answer, Error> {
        let (problem, turns) = (&self.search.problem, ranking.turns());
        let (moves, length) = (turns.iter().join(" "), self.chip_metric.length(&turns));
        let solution = match &*self.search.strategy {
            // Only the table knows the goals that are in any colour.
            Strategy::Table(table) => table.replay(start, &moves)?,
            _ => problem.replayed(start, Answer::new(moves, length, false), wrong)?.best,
        };
        let whole = format!("{} {}", solution.moves(), solution.rotation());
        let plan = ranking.plan().ok_or_else(|| failed_replay(format!("`{whole}`")))?;
        let rotation = replay(&plan, self.planner.robot(), &problem.puzzle.0, &whole);
        let rotation = rotation.ok_or_else(|| failed_replay(format!("`{}`", plan.moves())))?;

        let mut answer = Answer::new(plan.moves(), length, plan.actions.is_empty());
        // A solved cube is solved in any hold, but a pattern is drawn in one.
        if problem.options.to.is_some() {
            answer.best = answer.best.followed_by(rotation);
        }
        answer.plan = Some(plan);
        Ok(answer)
    }
}

/// A plan is judged by its time alone, so the options that count or choose moves cannot hold.
fn check(options: &Options) -> Result<(), Error> {
    let &Options {
        ref moves,
        metric,
        ref prices,
        auf,
        colour,
        slack,
        solutions,
        max_length,
        optimal,
        // The search for solutions keeps these.
        goal: _,
        to: _,
        robot: _,
        search_time: _,
        time_limit: _,
        memory: _,
        form: _,
        order: _,
    } = options;
    let given = [
        (moves.is_some(), "a choice of moves"),
        (metric == Metric::QuarterTurns, "a metric of quarter turns"),
        (prices.is_some(), "prices"),
        (auf, "free U turns"),
        (colour.is_some(), "a choice of colour"),
        (slack.is_some() || solutions.is_some(), "a list of solutions"),
        (max_length.is_some(), "a greatest length"),
        (optimal, "a proof"),
    ];
    match given.into_iter().find(|(is_given, _)| *is_given) {
        None => Ok(()),
        Some((_, option)) => Err(Error::BadInput(Message::from(format!(
            "a robot's plan is the quickest that is found in its own actions, so it cannot have \
             {option}; leave that out, or the robot"
        )))),
    }
}

fn face_turns(solution: &Sequence) -> Result<Vec<FaceTurn>, Error> {
    let turns: Option<_> = solution.moves().split_whitespace().map(FaceTurn::named).collect();
    turns.ok_or_else(|| failed_replay(format!("`{solution}`")))
}
