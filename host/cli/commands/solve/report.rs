//! Answers, in words and JSON.

use anyhow::Result;
use itertools::Itertools;
use permafrost::input::Origin;
use permafrost::robot::Plan;
use permafrost::solve::{self, Answer, GoalColour, Metric, Sequence};
use permafrost::{ComputedBy, Device, Found};
use serde::Serialize;

use super::{Request, Subject};
use crate::cli::batch::{Record, signed};
use crate::cli::options::Options;
use crate::cli::output::{Output, counted, printable};

#[derive(Default, Serialize)]
struct Finding<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    /// Set where a chip found the solutions that a plan was chosen from.
    #[serde(skip_serializing_if = "Option::is_none")]
    ranked_by: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<&'a str>,
    /// The next move, which is `null` once there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Option<&'a str>>,
    length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "is_false")]
    incomplete: bool,
    #[serde(skip_serializing_if = "is_false")]
    from_scramble: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "str::is_empty")]
    rotation: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotations: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<&'static str>,
    /// The answer as the text has it: the rotation that brings that colour down, and then moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    held: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colours: Option<Vec<&'static str>>,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

pub struct Report {
    asked: solve::Options,
    json: bool,
    hint: bool,
    in_batch: bool,
    /// `cube solve` prints the moves alone, and sums them up in a closing line.
    tally: Option<Tally>,
}

/// What the closing line tells.
#[derive(Default)]
struct Tally {
    device: Option<Device>,
    cubes: usize,
    moves: usize,
    cost: f64,
    solutions: usize,
    cycles: Option<f64>,
}

impl Report {
    pub fn new(
        subject: Subject,
        request: &Request,
        asked: &solve::Options,
        options: &Options,
    ) -> Report {
        Report {
            asked: asked.clone(),
            json: options.json,
            hint: request.search.hint,
            in_batch: request.given.is_batch(),
            tally: (subject.is_cube() && asked.robot.is_none()).then(Tally::default),
        }
    }

    /// Prints an answer. One that falls short of what was asked also sets the exit code.
    pub fn print(
        &mut self,
        found: &Found<Answer>,
        name: Option<&str>,
        origin: &Origin,
        output: &mut Output,
    ) -> Result<()> {
        let answer = &found.solution;
        let is_ranked = answer.plan.is_some() && matches!(found.by, ComputedBy::Chip { .. });
        if self.json {
            let mut finding =
                Finding { name, ranked_by: is_ranked.then_some("cpu"), ..Finding::default() };
            self.describe(answer, &mut finding);
            output.result(&Record::new(&finding, found, origin), "")?;
        } else if let Some(tally) = &mut self.tally {
            tally.add(found);
            match self.hint || self.asked.wants_list() || answer.incomplete {
                false => output.result(&(), &answer.best)?,
                true => {
                    let mark = if answer.incomplete { " // incomplete" } else { "" };
                    let gap = if self.in_batch && self.asked.wants_list() { "\n" } else { "" };
                    output.result(&(), format_args!("{}{mark}{gap}", self.moves(answer)))?;
                }
            }
        } else {
            let (moves, summary) = (self.moves(answer), signed(self.summary(answer), found));
            let summary = if is_ranked { format!("{summary}, ranked on the CPU") } else { summary };
            if self.in_batch {
                let name = name.map_or(String::new(), |name| format!("{name}: "));
                output
                    .result(&(), printable(format!("{moves} // {name}{summary}").trim_start()))?;
            } else {
                output.result(&(), printable(&moves))?;
                output.remark(summary)?;
            }
        }
        match self.asked.shortfall(answer) {
            Some(missed) => {
                let is_limited = self.asked.time_limit.or(self.asked.search_time).is_some();
                let when =
                    if is_limited { "within the time limit" } else { "before the interrupt" };
                output.fell_short(format_args!("{missed} {when}"), origin.line)
            }
            None => Ok(()),
        }
    }

    /// Ends `cube solve` with a line for people about what was answered, and by whom.
    pub fn close(&self, output: &mut Output) -> Result<()> {
        let Some(tally @ Tally { device: Some(device), .. }) = &self.tally else { return Ok(()) };
        let mean = |sum: f64| (1000.0 * sum / tally.cubes as f64).round() / 1000.0;
        let (length, each) = match (tally.cubes, tally.moves) {
            (1, 0) => ("0 moves: already there".to_owned(), ""),
            (1, moves) => (counted(moves, self.unit()), ""),
            (cubes, moves) => {
                (format!("{cubes} cubes, {:.2} {}s each", mean(moves as f64), self.unit()), " each")
            }
        };
        let cost = self.asked.prices.as_ref().map(|_| format!("cost {}{each}", mean(tally.cost)));
        let listed =
            self.asked.wants_list().then(|| counted(tally.solutions, "solution") + " listed");
        let cycles = tally.cycles.map(|sum| format!(", {:.0} cycles{each}", mean(sum)));
        let facts = [Some(length), cost, listed].into_iter().flatten().join(", ");
        output.remark(format_args!("{facts} ({device}{})", cycles.unwrap_or_default()))
    }

    /// A finding is large, so a batch gains from filling it in place.
    fn describe<'a>(&self, answer: &'a Answer, finding: &mut Finding<'a>) {
        let Answer { best, optimal, incomplete, from_scramble, .. } = answer;
        if let Some(plan) = &answer.plan {
            finding.actions = Some(names(plan).collect());
            finding.seconds = Some(plan.time().as_secs_f64());
        }
        (finding.length, finding.cost) = (best.length(), best.cost());
        // For `cube solve` it goes without saying.
        finding.optimal = (self.tally.is_none() || !optimal).then_some(*optimal);
        (finding.incomplete, finding.from_scramble) = (*incomplete, *from_scramble);
        finding.colour = best.colour().map(GoalColour::name);
        if self.hint {
            finding.hint = Some(next_move(best));
            return;
        }
        (finding.moves, finding.rotation) = (Some(best.moves()), best.rotation());
        finding.held = best.gripped().map(|(grip, held)| format!("{grip} {held}").trim().into());
        if self.asked.wants_list() {
            finding.colours = answer.solutions().map(|it| Some(it.colour()?.name())).collect();
            let rotations = answer.solutions().map(Sequence::rotation).collect_vec();
            finding.rotations = rotations.iter().any(|it| !it.is_empty()).then_some(rotations);
            finding.solutions = Some(answer.solutions().map(Sequence::moves).collect());
        }
    }

    /// The hint, or each solution on a line.
    fn moves(&self, answer: &Answer) -> String {
        if let Some(plan) = &answer.plan {
            return match answer.best.rotation() {
                "" => names(plan).join(" "),
                rotation => format!("{} // then {rotation}", names(plan).join(" ")),
            };
        }
        match self.hint {
            true => {
                let next = next_move(&answer.best).unwrap_or_default();
                format!("{next} // {} to go", answer.best.length()).trim_start().into()
            }
            false => answer.solutions().join("\n"),
        }
    }

    fn summary(&self, answer: &Answer) -> String {
        if let Some(plan) = &answer.plan {
            let (actions, seconds) =
                (counted(plan.actions.len(), "action"), plan.time().as_secs_f64());
            return format!(
                "{actions}, {seconds} s{}",
                if answer.incomplete { ", incomplete" } else { "" }
            );
        }
        let length = counted(answer.best.length(), self.unit());
        let is_list = self.asked.wants_list();
        let best = if self.asked.prices.is_some() { "cheapest" } else { "shortest" };
        let facts = [
            Some(match is_list {
                true => {
                    format!(
                        "{}, the {best} of {length}",
                        counted(answer.others.len() + 1, "solution")
                    )
                }
                false => length,
            }),
            answer.best.cost().map(|cost| format!("cost {cost}")),
            answer.best.colour().map(|colour| format!("on {}", colour.name())),
            (!answer.optimal).then(|| "not proved shortest".into()),
            (answer.optimal && !is_list).then(|| "optimal".into()),
            answer.from_scramble.then(|| "the scramble undone".into()),
            answer.incomplete.then(|| "incomplete".into()),
        ];
        facts.into_iter().flatten().join(", ")
    }

    fn unit(&self) -> &'static str {
        match self.asked.metric {
            Metric::HalfTurns => "move",
            Metric::QuarterTurns => "quarter turn",
            Metric::Axial => "axial step",
        }
    }
}

fn names(plan: &Plan) -> impl Iterator<Item = &str> {
    plan.actions.iter().map(|action| action.name.as_str())
}

fn next_move(solution: &Sequence) -> Option<&str> {
    solution.moves().split_whitespace().next()
}

impl Tally {
    fn add(&mut self, found: &Found<Answer>) {
        let Answer { best, others, .. } = &found.solution;
        self.device.get_or_insert_with(|| found.device.clone());
        self.cubes += 1;
        self.moves += best.length();
        self.cost += best.cost().unwrap_or_default();
        self.solutions += 1 + others.len();
        self.cycles = found.by.cycles().map(|cycles| cycles + self.cycles.unwrap_or_default());
    }
}
