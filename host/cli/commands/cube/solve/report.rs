//! Answers, replayed and then put into words and JSON.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use itertools::Itertools;
use permafrost_puzzles::cube::search::{Cost, Metric, Rules};
use permafrost_puzzles::cube::{Solution, Turn, spell_out};
use serde::Serialize;

use super::goal::Job;
use crate::cli::batch::Answers;
use crate::cli::commands::cube::{counted, svg};

/// A solution that has been replayed on its cube. Only such a one can be reported.
pub struct Found {
    turns: Turns,
    moves: String,
    cost: Cost,
    /// What must follow for the cube to look like the pattern.
    rotation: &'static str,
}

/// The usual solution needs no allocation.
enum Turns {
    Short(Solution),
    Any(Vec<Turn>),
}

impl Turns {
    fn as_slice(&self) -> &[Turn] {
        match self {
            Turns::Short(solution) => solution,
            Turns::Any(turns) => turns,
        }
    }
}

impl Found {
    pub fn plain(job: &Job, solution: &Solution) -> Result<Found> {
        Found::replayed(job, Turns::Short(*solution), Cost::of_moves(solution.len()))
    }

    /// Makes each turn in the cheapest way that the rules have.
    pub fn spelled(job: &Job, turns: &[Turn], rules: &Rules) -> Result<Found> {
        let (turns, cost) = rules.spell(turns);
        Found::replayed(job, Turns::Any(turns), cost)
    }

    fn replayed(job: &Job, turns: Turns, cost: Cost) -> Result<Found> {
        let moves = spell_out(turns.as_slice());
        let rotation = job.replay(turns.as_slice()).ok_or_else(|| {
            let facelets = job.held.cube.facelets();
            anyhow!("the answer `{moves}` failed its replay on {facelets}; please report this")
        })?;
        Ok(Found { turns, moves, cost, rotation })
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.moves)?;
        match (self.rotation, self.moves.is_empty()) {
            ("", _) => Ok(()),
            (rotation, true) => write!(f, "// hold it after {rotation}"),
            (rotation, false) => write!(f, " // then {rotation}"),
        }
    }
}

#[derive(Default, Serialize)]
struct Record<'a> {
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
    device: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cycles: Option<f64>,
}

#[derive(Default)]
pub struct Report {
    pub metric: Metric,
    pub priced: bool,
    pub hint: bool,
    pub svg: Option<PathBuf>,
    pub in_batch: bool,
    pub device: String,
    pub tally: Tally,
}

/// What the closing line tells.
#[derive(Default)]
pub struct Tally {
    cubes: usize,
    moves: usize,
    cost: f64,
    solutions: Option<usize>,
    cycles: Option<f64>,
}

impl Report {
    pub fn one(
        &mut self,
        job: &Job,
        found: &Found,
        cycles: Option<f64>,
        answers: &mut Answers,
    ) -> Result<()> {
        let turns = found.turns.as_slice();
        self.count(found, cycles);
        let mut record = self.record(found, cycles);
        if self.hint {
            let next = turns.first().map(|turn| turn.name());
            record.hint = Some(next);
            let text = format!("{} // {} to go", next.unwrap_or_default(), record.length);
            answers.solved(&record, text.trim_start())?;
        } else {
            (record.moves, record.rotation) = (Some(&*found.moves), found.rotation);
            answers.solved(&record, found)?;
        }
        (self.svg.as_ref()).map_or(Ok(()), |path| svg::write_solution(path, &job.held, turns))
    }

    /// `solutions` has the best first.
    pub fn all(
        &mut self,
        solutions: &[Found],
        cycles: Option<f64>,
        answers: &mut Answers,
    ) -> Result<()> {
        let best =
            solutions.first().ok_or_else(|| anyhow!("the distances contradict each other"))?;
        *self.tally.solutions.get_or_insert(0) += solutions.len();
        let gap = if self.in_batch { "\n" } else { "" };
        self.count(best, cycles);
        let mut record = self.record(best, cycles);
        if solutions.iter().any(|found| !found.rotation.is_empty()) {
            record.rotations = Some(solutions.iter().map(|found| found.rotation).collect());
        }
        record.solutions = Some(solutions.iter().map(|found| &*found.moves).collect());
        answers.solved(&record, format_args!("{}{gap}", solutions.iter().format("\n")))
    }

    fn record(&self, found: &Found, cycles: Option<f64>) -> Record<'_> {
        Record {
            length: self.metric.length(found.turns.as_slice()),
            cost: self.priced.then(|| found.cost.value()),
            device: &self.device,
            cycles,
            ..Record::default()
        }
    }

    fn count(&mut self, found: &Found, cycles: Option<f64>) {
        self.tally.cubes += 1;
        self.tally.moves += self.metric.length(found.turns.as_slice());
        self.tally.cost += found.cost.value();
        self.tally.cycles = cycles.map(|cycles| cycles + self.tally.cycles.unwrap_or_default());
    }

    /// A line for people about what was answered, and by whom.
    pub fn summary(&self) -> Option<String> {
        let tally = &self.tally;
        let mean = |sum: f64| (1000.0 * sum / tally.cubes as f64).round() / 1000.0;
        let unit = match self.metric {
            Metric::HalfTurns => "move",
            Metric::QuarterTurns => "quarter turn",
        };
        let (length, each) = match (tally.cubes, tally.moves) {
            (0, _) => return None,
            (1, 0) => ("0 moves: already there".to_owned(), ""),
            (1, moves) => (counted(moves, unit), ""),
            (cubes, moves) => {
                let moves = mean(moves as f64);
                (format!("{cubes} cubes, {moves:.2} {unit}s each"), " each")
            }
        };
        let cost = self.priced.then(|| format!("cost {}{each}", mean(tally.cost)));
        let solutions = tally.solutions.map(|count| counted(count, "solution") + " listed");
        let cycles = tally.cycles.map(|sum| format!(", {:.0} cycles{each}", mean(sum)));
        let facts = [Some(length), cost, solutions].into_iter().flatten().join(", ");
        Some(format!("{facts} ({}{})", self.device, cycles.unwrap_or_default()))
    }
}
