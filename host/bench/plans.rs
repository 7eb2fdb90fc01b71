//! The time of a robot's plans.

use std::time::{Duration, Instant};

use super::{Bench, Latency, Throughput, cases::Cases};
use crate::{Error, Settings, Solver};

const USUAL_COUNT: usize = 100;

impl Bench {
    /// Plans for the options' robot, one cube at a time. Its `seconds` are those of the searches,
    /// with the tables made beforehand.
    pub fn plans(&self, settings: &Settings) -> Result<Throughput, Error> {
        let (mut search, count) = (self.search.clone(), self.count.unwrap_or(USUAL_COUNT));
        let cases = match search.puzzle().cube_size() {
            Some(3) if !self.is_cut() => Cases::stickers(search.puzzle(), count, self.seed),
            Some(2) => Cases::cubes(count, self.seed),
            _ => Cases::walks(search.puzzle(), count, self.seed)?,
        };
        let (mut solver, task) = (Solver::new(settings.clone()), settings.watch.task("planning"));
        let (mut times, mut lengths) = (Vec::new(), Vec::new());
        let mut searching = Duration::ZERO;
        let first = search.state(&cases.lines[0])?;
        let device = solver.solve(&mut search, first)?.device;
        let simulated = device.is_simulated().then(|| search.design(settings)).transpose()?;
        for line in &cases.lines {
            task.progress(times.len() as u64, count as u64);
            let (start, began) = (search.state(line)?, Instant::now());
            let found = solver.solve(&mut search, start)?;
            searching += match found.by.cycles().zip(simulated.as_ref()) {
                Some((cycles, design)) => {
                    Duration::from_secs_f64(cycles / f64::from(design.board.clock_hz()))
                }
                None => began.elapsed(),
            };
            let plan =
                found.solution.plan.ok_or_else(|| Error::bad_input("the options name no robot"))?;
            lengths.push(plan.actions.len());
            times.push(plan.time());
        }
        Ok(Throughput {
            device: Some(device),
            plans: Latency::of(times, &lengths),
            ..Throughput::of(count, searching)
        })
    }
}
