//! Answers, in words and JSON.

use std::iter;

use anyhow::Result;
use itertools::Itertools;
use permafrost::cube::{Metric, Route, Routes};
use permafrost::input::Origin;
use permafrost::{Device, Found};
use serde::Serialize;

use crate::cli::batch::Record;
use crate::cli::output::{Output, counted};

#[derive(Default, Serialize)]
struct Finding<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<&'a str>,
    /// The next move, which is `null` once there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Option<&'a str>>,
    length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "str::is_empty")]
    rotation: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotations: Option<Vec<&'a str>>,
}

#[derive(Default)]
pub struct Report {
    pub metric: Metric,
    pub priced: bool,
    pub hint: bool,
    pub all: bool,
    pub in_batch: bool,
    pub tally: Tally,
}

/// What the closing line tells.
#[derive(Default)]
pub struct Tally {
    device: Option<Device>,
    cubes: usize,
    moves: usize,
    cost: f64,
    solutions: usize,
    cycles: Option<f64>,
}

impl Report {
    pub fn print(
        &mut self,
        found: &Found<Routes>,
        origin: &Origin,
        output: &mut Output,
    ) -> Result<()> {
        let Routes { best, others, .. } = &found.solution;
        let length = self.metric.length(best.turns());
        self.tally.add(found, length);
        let mut finding =
            Finding { length, cost: self.priced.then(|| best.cost()), ..Finding::default() };
        if self.hint {
            let next = best.turns().first().map(|turn| turn.name());
            finding.hint = Some(next);
            let text = format!("{} // {length} to go", next.unwrap_or_default());
            output.result(&Record::new(finding, found, origin), text.trim_start())
        } else if self.all {
            let routes = iter::once(best).chain(others);
            let rotations = routes.clone().map(Route::rotation).collect_vec();
            finding.rotations = rotations.iter().any(|r| !r.is_empty()).then_some(rotations);
            finding.solutions = Some(routes.clone().map(Route::moves).collect());
            let gap = if self.in_batch { "\n" } else { "" };
            let record = Record::new(finding, found, origin);
            output.result(&record, format_args!("{}{gap}", routes.format("\n")))
        } else {
            (finding.moves, finding.rotation) = (Some(best.moves()), best.rotation());
            output.result(&Record::new(finding, found, origin), best)
        }
    }

    /// A line for people about what was answered, and by whom.
    pub fn summary(&self) -> Option<String> {
        let (tally, device) = (&self.tally, self.tally.device.as_ref()?);
        let mean = |sum: f64| (1000.0 * sum / tally.cubes as f64).round() / 1000.0;
        let unit = match self.metric {
            Metric::HalfTurns => "move",
            Metric::QuarterTurns => "quarter turn",
        };
        let (length, each) = match (tally.cubes, tally.moves) {
            (1, 0) => ("0 moves: already there".to_owned(), ""),
            (1, moves) => (counted(moves, unit), ""),
            (cubes, moves) => {
                let moves = mean(moves as f64);
                (format!("{cubes} cubes, {moves:.2} {unit}s each"), " each")
            }
        };
        let cost = self.priced.then(|| format!("cost {}{each}", mean(tally.cost)));
        let solutions = self.all.then(|| counted(tally.solutions, "solution") + " listed");
        let cycles = tally.cycles.map(|sum| format!(", {:.0} cycles{each}", mean(sum)));
        let facts = [Some(length), cost, solutions].into_iter().flatten().join(", ");
        Some(format!("{facts} ({device}{})", cycles.unwrap_or_default()))
    }
}

impl Tally {
    fn add(&mut self, found: &Found<Routes>, length: usize) {
        self.device.get_or_insert_with(|| found.device.clone());
        self.cubes += 1;
        self.moves += length;
        self.cost += found.solution.best.cost();
        self.solutions += 1 + found.solution.others.len();
        self.cycles = found.by.cycles().map(|cycles| cycles + self.cycles.unwrap_or_default());
    }
}
