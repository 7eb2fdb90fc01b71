//! The time of a robot's plans.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Bench, cases::Cases};
use crate::{Device, Error, Settings, Solver};

const USUAL_COUNT: usize = 100;

/// Means over random cubes, in seconds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlanFigures {
    /// The cubes that were planned for.
    pub count: usize,
    /// Who searched.
    #[serde(serialize_with = "by_name")]
    pub device: Device,
    /// The robot's own time.
    pub mean_seconds: f64,
    /// The longest plan's.
    pub worst_seconds: f64,
    /// The number of actions.
    pub mean_actions: f64,
    /// Wall time or, for a simulated chip, its cycles over its clock.
    pub search_seconds: f64,
}

fn by_name<S: serde::Serializer>(device: &Device, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(device)
}

impl Bench {
    /// Plans for the options' robot, one cube at a time. Tables are made before the clock starts.
    pub fn plans(&self, settings: &Settings) -> Result<PlanFigures, Error> {
        let (mut search, count) = (self.search.clone(), self.count.unwrap_or(USUAL_COUNT));
        let cases = match search.puzzle().cube_size() {
            Some(3) if !self.is_cut() => Cases::stickers(search.puzzle(), count, self.seed),
            Some(2) => Cases::cubes(count, self.seed),
            _ => Cases::walks(search.puzzle(), count, self.seed)?,
        };
        let (mut solver, task) = (Solver::new(settings.clone()), settings.watch.task("planning"));
        let (mut times, mut actions, mut searching) = (Vec::new(), 0, 0.0);
        let first = search.state(&cases.lines[0])?;
        let device = solver.solve(&mut search, first)?.device;
        let simulated = device.is_simulated().then(|| search.design(settings)).transpose()?;
        for line in &cases.lines {
            task.progress(times.len() as u64, count as u64);
            let (start, began) = (search.state(line)?, Instant::now());
            let found = solver.solve(&mut search, start)?;
            searching += match found.by.cycles().zip(simulated.as_ref()) {
                Some((cycles, design)) => cycles / f64::from(design.board.clock_hz()),
                None => began.elapsed().as_secs_f64(),
            };
            let plan =
                found.solution.plan.ok_or_else(|| Error::bad_input("the options name no robot"))?;
            actions += plan.actions.len();
            times.push(plan.time());
        }
        Ok(PlanFigures {
            count,
            device,
            mean_seconds: times.iter().sum::<Duration>().as_secs_f64() / count as f64,
            worst_seconds: times.iter().max().map_or(0.0, Duration::as_secs_f64),
            mean_actions: actions as f64 / count as f64,
            search_seconds: searching / count as f64,
        })
    }
}
