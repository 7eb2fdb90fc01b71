//! The 2x2x2, as its own engine answers.

use std::collections::HashMap;

use itertools::Itertools;
use permafrost_hdl::board::Fpga;
use permafrost_puzzles::cube2::search::Cost;

use crate::engines::cube2 as engine;
use crate::solve::strategy::{Job, Table};
use crate::solve::{Answer, Options, Search, Start};
use crate::solver::{ComputedBy, Deliver};
use crate::{Chip, Error, Watch};

/// With no more slack than this, no list comes near its limit.
const QUICK_SLACK: f64 = 4.0;
/// Roughly the distances that it takes to list the optimal solutions.
const SOLVES_A_LIST: f64 = 300.0;

/// Roughly how many clock cycles an answer takes.
pub fn cycles(options: &Options, fpga: Fpga) -> u64 {
    let solves = match (options.slack, options.solutions) {
        (Some(slack), _) => SOLVES_A_LIST * 6f64.powf(slack),
        (_, Some(count)) => SOLVES_A_LIST * count.get() as f64,
        _ => 1.0,
    };
    let each = match fpga {
        Fpga::Up5k => 130,
        Fpga::Hx8k => 3_300,
        Fpga::Hx1k => 8_900,
    };
    each * solves as u64
}

impl Search {
    pub(super) fn on_cube2(
        &self,
        table: &Table,
        chip: &mut Chip,
        starts: &[Start],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        let jobs: Vec<Job> = starts.iter().map(|start| table.job(start)).try_collect()?;
        if !self.options().wants_list() {
            let (cubes, mut waiting) = (jobs.iter().map(Job::start).collect_vec(), jobs.iter());
            return engine::solve(chip, &cubes, |turns, cycles| {
                let job = waiting.next().expect("the engine gives one answer a cube");
                deliver(table.shortest(job, &turns), ComputedBy::Chip { cycles })
            });
        }
        for (start, job) in starts.iter().zip(&jobs) {
            // The chip would take minutes to show that a list is too long.
            if table.slack.is_some_and(|slack| slack.value() > QUICK_SLACK)
                && let Err(too_many @ Error::BadInput(_)) = table.solve(start, watch)
            {
                deliver(Err(too_many), ComputedBy::Cpu)?;
                continue;
            }
            let (listed, cycles) = self.list_on_cube2(table, chip, job, watch);
            match listed {
                Ok(_) | Err(Error::BadInput(_) | Error::NoSolution(_)) => {
                    deliver(listed, ComputedBy::Chip { cycles: cycles.round() })?;
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }

    /// The length of a shortest solution is a distance, so the chip can be asked for any.
    fn list_on_cube2(
        &self,
        table: &Table,
        chip: &mut Chip,
        job: &Job,
        watch: &Watch,
    ) -> (Result<Answer, Error>, f64) {
        let task = watch.task("asking the chip for distances");
        let clock_hz = f64::from(chip.identity().clock_hz);
        let budget = self.options().time_limit.map(|limit| limit.as_secs_f64() * clock_hz);
        let (mut known, mut spent, mut is_out_of_time) = (HashMap::new(), 0.0, false);
        let listed = table.list(job, &mut |cubes| {
            is_out_of_time = budget.is_some_and(|budget| spent > budget);
            if is_out_of_time {
                return Err(crate::Stopped::Deadline.into());
            }
            let unknown = cubes.iter().filter(|cube| !known.contains_key(*cube));
            let unknown = unknown.copied().unique().collect_vec();
            let mut waiting = unknown.iter();
            engine::solve(chip, &unknown, |turns, cycles| {
                known.extend(waiting.next().map(|&cube| (cube, turns)));
                spent += cycles;
                task.step(&format!("asking the chip for distances: {}", known.len()));
                Ok(watch.check()?)
            })?;
            let distance = |cube| known.get(cube).map(|turns| Cost::of_moves(turns.len()));
            Ok(cubes.iter().map(distance).collect())
        });
        let is_cut_short = is_out_of_time || watch.check() == Err(crate::Stopped::Cancelled);
        match known.get(&job.start()) {
            Some(turns) if listed.is_err() && is_cut_short => {
                (table.shortest(job, turns).map(Answer::cut_short), spent)
            }
            _ => (listed, spent),
        }
    }

    /// Solves the register, which holds `start`, unless the engine needs more to answer.
    pub(super) fn on_cube2_register(
        &self,
        table: &Table,
        chip: &mut Chip,
        start: &Start,
    ) -> Result<Option<(Answer, ComputedBy)>, Error> {
        let job = table.job(start)?;
        if self.options().wants_list() || job.start() != job.cube {
            return Ok(None);
        }
        let (turns, cycles) = engine::solve_register(chip, &job.cube)?;
        Ok(Some((table.shortest(&job, &turns)?, ComputedBy::Chip { cycles })))
    }
}
