//! What to find for a cube: on the chip where its table serves, otherwise on the CPU.

use std::collections::HashMap;

use itertools::Itertools;
use permafrost_hdl::board::Fpga;
use permafrost_hdl::protocol::{EngineKind, Identity};
use permafrost_puzzles::cube2::search::{
    Cost, CostTable, Pattern, Rules, Solver, Target, TooManySolutions, all_solutions,
};
use permafrost_puzzles::cube2::{Cube, FaceOrder, Held, Turn};
use permafrost_puzzles::message::Message;
use permafrost_puzzles::model::Metric;
use permafrost_puzzles::watch::Watch;
use rayon::prelude::*;

use super::goal::{Goal, Job};
use super::route::{Route, Routes};
use crate::engines::{EngineId, cube2 as engine};
use crate::error::Error;
use crate::link::Chip;
use crate::solver::{Compute, ComputedBy, Deliver, Question};

/// The most slack, in moves. Each one brings six times as many solutions.
const MAX_SLACK: usize = 10;
/// With no more slack than this, no list comes near its limit.
const QUICK_SLACK: f64 = 4.0;
/// The cubes that one thread takes at a time.
const SHARE: usize = 512;
/// Enough for one pattern in every hold.
const COST_TABLES_KEPT: usize = 24;

/// Asks for a cube's solution: by default a shortest one, in half turns of U, R and F.
///
/// ```
/// use permafrost::cube::{Cube, Search};
/// use permafrost::{Device, Settings, Solver};
///
/// let mut solver = Solver::new(Settings::new(Device::Cpu));
/// let mut all_shortest = Search::default().all(0.0)?;
/// let routes = solver.solve(&mut all_shortest, "R U".parse::<Cube>()?)?.solution;
/// assert_eq!((routes.best.moves(), routes.others.len()), ("U' R'", 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Search {
    rules: Rules,
    pub(super) goal: Goal,
    /// Set if all solutions are wanted.
    pub(super) slack: Option<Cost>,
    /// What to say before the first answer.
    caveat: Option<Message>,
    solver: Solver,
    cost_tables: HashMap<Option<Target>, CostTable>,
}

impl Search {
    /// Counts in `metric`, with only some `moves`, such as `UR` or `U,R2,F2`, and at some
    /// `prices`, such as `F=2.5,F2=4`.
    pub fn new(metric: Metric, moves: Option<&str>, prices: Option<&str>) -> Result<Search, Error> {
        let rules = Rules::new(metric, moves, prices).map_err(Error::bad_input)?;
        Ok(Search { rules, ..Search::default() })
    }

    /// Stops at the first face in one colour.
    pub fn to_face(self) -> Search {
        Search { goal: Goal::step(Target::face()), ..self }
    }

    /// Stops at the first face in one colour whose sides match.
    pub fn to_layer(self) -> Search {
        Search { goal: Goal::step(Target::layer()), ..self }
    }

    /// Reaches these stickers, with `?` for those that do not matter, or the cube that these
    /// moves make.
    pub fn to_pattern(self, pattern: &str, order: FaceOrder) -> Result<Search, Error> {
        let pattern = Pattern::parse(pattern, order)?;
        let cause = "this pattern asks for one colour on one face, so the length depends on which \
                     is drawn, and another face may be quicker";
        let caveat = pattern.is_one_face().then(|| Message::from(cause).remedy("goal", "face"));
        Ok(Search { goal: Goal::Pattern(pattern, HashMap::new()), caveat, ..self })
    }

    /// Lists every solution that costs at most `slack` more than the best.
    pub fn all(self, slack: f64) -> Result<Search, Error> {
        let (slack, most) = (slack.to_string().parse(), self.rules.cheapest() * MAX_SLACK);
        match slack.map_err(Error::bad_input)? {
            slack if slack <= most => Ok(Search { slack: Some(slack), ..self }),
            _ => {
                let cause = format!("the slack may be at most {MAX_SLACK} times the cheapest move");
                Err(Error::BadInput(
                    Message::from(cause).remedy("slack", format!("{most} or less")),
                ))
            }
        }
    }

    /// Counts the states at each distance from solved, on the CPU.
    pub fn census(&self) -> Vec<usize> {
        CostTable::new(&self.rules, &Target::solved()).census()
    }

    /// Whether this is the question that the chip's table answers.
    pub(super) fn is_usual(&self) -> bool {
        self.goal.is_one_state() && self.rules == Rules::default()
    }

    fn jobs(&mut self, cubes: &[Held]) -> Result<Vec<Job>, Error> {
        cubes.iter().map(|held| self.goal.job(held)).collect()
    }

    /// The outer error ends a batch, and the inner one is this cube's alone.
    fn list(
        &self,
        job: &Job,
        slack: Cost,
        mut costs: impl FnMut(&[Cube]) -> Result<Vec<Option<Cost>>, Error>,
    ) -> Result<Result<Routes, Error>, Error> {
        let listed = match all_solutions(&job.start(), &self.rules, slack, &mut costs) {
            Err(too_many @ Error::BadInput(_)) => return Ok(Err(too_many)),
            listed => listed?,
        };
        let mut routes = listed.iter().map(|turns| Route::spelled(job, turns, &self.rules));
        let Some(best) = routes.next().transpose()? else {
            return Ok(Err(out_of_reach()));
        };
        Ok(Ok(Routes { best, others: routes.try_collect()? }))
    }

    fn consult_cost_table(
        &mut self,
        job: &Job,
        watch: &Watch,
    ) -> Result<Result<Routes, Error>, Error> {
        let target = job.target().cloned();
        if !self.cost_tables.contains_key(&target) {
            if self.cost_tables.len() == COST_TABLES_KEPT {
                self.cost_tables.clear();
            }
            let _task = watch.task("visiting every state");
            let cost_table =
                CostTable::new(&self.rules, &target.clone().unwrap_or_else(Target::solved));
            self.cost_tables.insert(target.clone(), cost_table);
        }
        let cost_table = &self.cost_tables[&target];
        let spell = |turns: Vec<Turn>| Route::spelled(job, &turns, &self.rules).map(Routes::from);
        match self.slack {
            None => {
                Ok(cost_table.solve(&job.start()).map(spell).transpose()?.ok_or_else(out_of_reach))
            }
            Some(slack) => self.list(job, slack, |cubes| {
                watch.check()?;
                Ok(cubes.iter().map(|cube| cost_table.cost(cube)).collect())
            }),
        }
    }
}

impl Question for Search {
    type Puzzle = Held;
    type Solution = Routes;
}

impl Compute<Held, Routes> for Search {
    fn engine(&self) -> EngineId {
        EngineKind::Cube.into()
    }

    fn screen(&mut self, held: &Held) -> Result<(), Error> {
        self.goal.job(held).map(drop)
    }

    fn unsupported(&self, _: &Held, _: Option<&Identity>) -> Option<String> {
        (!self.is_usual()).then(|| "no engine does this search".into())
    }

    fn cycles(&self, _: &Held, fpga: Fpga) -> u64 {
        let solves = self.slack.map_or(1.0, |slack| 300.0 * 6f64.powf(slack.value())) as u64;
        match fpga {
            Fpga::Up5k => 130 * solves,
            Fpga::Hx8k => 3_300 * solves,
            Fpga::Hx1k => 8_900 * solves,
        }
    }

    fn on_chip(
        &mut self,
        chip: &mut Chip,
        cubes: &[Held],
        watch: &Watch,
        deliver: Deliver<Routes>,
    ) -> Result<(), Error> {
        let jobs = self.jobs(cubes)?;
        let Some(slack) = self.slack else {
            let mut waiting = jobs.iter();
            return engine::solve(
                chip,
                &jobs.iter().map(Job::start).collect_vec(),
                |solution, cycles| {
                    let job = waiting.next().expect("the driver gives one answer a cube");
                    deliver(Ok(Route::plain(job, &solution)?.into()), ComputedBy::Chip { cycles })
                },
            );
        };
        // The length of a shortest solution is a distance, so the chip can be asked for any.
        let task = watch.task("asking the chip for distances");
        jobs.iter().try_for_each(|job| {
            // The chip would take minutes to show that a list is too long.
            if slack.value() > QUICK_SLACK
                && let Err(too_many) = self.consult_cost_table(job, watch)?
            {
                return deliver(Err(too_many), ComputedBy::Cpu);
            }
            let (mut known, mut cycles) = (HashMap::new(), 0.0);
            let routes = self.list(job, slack, |cubes| {
                let unknown = cubes.iter().filter(|cube| !known.contains_key(*cube));
                let unknown = unknown.copied().unique().collect_vec();
                let mut waiting = unknown.iter();
                engine::solve(chip, &unknown, |solution, spent| {
                    let distance = Cost::of_moves(solution.len());
                    known.extend(waiting.next().map(|&cube| (cube, distance)));
                    cycles += spent;
                    task.step(&format!("asking the chip for distances: {}", known.len()));
                    watch.check().map_err(Error::from)
                })?;
                Ok(cubes.iter().map(|cube| known.get(cube).copied()).collect())
            })?;
            deliver(routes, ComputedBy::Chip { cycles: f64::round(cycles) })
        })
    }

    fn on_cpu(
        &mut self,
        cubes: &[Held],
        watch: &Watch,
        deliver: Deliver<Routes>,
    ) -> Result<(), Error> {
        self.caveat.take().into_iter().for_each(|caveat| watch.notice(caveat));
        let jobs = self.jobs(cubes)?;
        if !self.is_usual() || self.slack.is_some() {
            return jobs.iter().try_for_each(|job| {
                deliver(self.consult_cost_table(job, watch)?, ComputedBy::Cpu)
            });
        }
        let solve = |jobs: &[Job]| -> Result<Vec<Route>, Error> {
            let solutions = self.solver.solve(&jobs.iter().map(Job::start).collect_vec());
            jobs.iter().zip(&solutions).map(|(job, turns)| Route::plain(job, turns)).collect()
        };
        for share in jobs.par_chunks(SHARE).map(solve).collect::<Vec<_>>() {
            share?.into_iter().try_for_each(|route| deliver(Ok(route.into()), ComputedBy::Cpu))?;
        }
        Ok(())
    }
}

impl From<TooManySolutions> for Error {
    fn from(too_many: TooManySolutions) -> Error {
        Error::bad_input(too_many)
    }
}

fn out_of_reach() -> Error {
    Error::no_solution("the allowed moves cannot do it: they reach only some of the cube's states")
}
