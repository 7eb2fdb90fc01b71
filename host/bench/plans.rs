//! The time of a robot's plans.

use std::time::{Duration, Instant};

use serde_json::json;

use super::{Bench, cases::Cases};
use crate::{Error, Facts, Settings, Solver};

const USUAL_COUNT: usize = 100;

impl Bench {
    /// Plans for the options' robot, one cube at a time. Tables are made before the clock starts.
    pub fn plans(&self, settings: &Settings) -> Result<Facts, Error> {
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
        let mean_seconds = times.iter().sum::<Duration>().as_secs_f64() / count as f64;
        let worst_seconds = times.iter().max().map_or(0.0, Duration::as_secs_f64);
        let (mean_actions, search_seconds) =
            (actions as f64 / count as f64, searching / count as f64);
        let how =
            if device.is_simulated() { "of the simulated chip's time" } else { "in wall time" };
        let lines = vec![
            format!(
                "{mean_seconds:.3} s a plan in the mean, with {mean_actions:.1} actions; worst {worst_seconds:.3} s"
            ),
            format!("cubes   {count} random ones, every plan replayed"),
            format!("search  {search_seconds:.3} s a cube on {device}, {how}"),
        ];
        let json = json!({
            "simulated": device.is_simulated(),
            "count": count,
            "device": device.name(),
            "mean_seconds": mean_seconds,
            "worst_seconds": worst_seconds,
            "mean_actions": mean_actions,
            "search_seconds": search_seconds,
        });
        Ok(Facts { json, lines })
    }
}
