//! Answers, in words and JSON.

use std::iter::once;

use anyhow::Result;
use itertools::Itertools;
use permafrost::Found;
use permafrost::input::Origin;
use permafrost::solve::Answer;
use serde::Serialize;

use crate::cli::batch::{Record, signed};
use crate::cli::output::{Output, counted, printable};

#[derive(Serialize)]
struct Finding<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    moves: &'a str,
    length: usize,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<&'a str>>,
}

pub struct Report {
    pub json: bool,
    /// Whether every solution was asked for.
    pub all: bool,
    pub unit: &'static str,
    pub in_batch: bool,
}

impl Report {
    /// A list has a solution a line. In a batch, a comment follows each answer.
    pub fn print(
        &self,
        found: &Found<Answer>,
        name: Option<&str>,
        origin: &Origin,
        output: &mut Output,
    ) -> Result<()> {
        let Answer { best, others, optimal, .. } = &found.solution;
        let every = once(best).chain(others);
        if self.json {
            let solutions = self.all.then(|| every.map(|solution| solution.moves()).collect());
            let (moves, length, optimal) = (best.moves(), best.length(), *optimal);
            let finding = Finding { name, moves, length, optimal, solutions };
            return output.result(&Record::new(finding, found, origin), "");
        }
        let length = counted(best.length(), self.unit);
        let summary = match (self.all, optimal) {
            (true, _) => {
                format!("{}, the shortest of {length}", counted(others.len() + 1, "solution"))
            }
            (_, true) => format!("{length}, optimal"),
            (_, false) => format!("{length}, not proved shortest"),
        };
        let (moves, summary) = (every.format("\n"), signed(summary, found));
        if self.in_batch {
            let name = name.map_or(String::new(), |name| format!("{name}: "));
            return output
                .result(&(), printable(format!("{moves} // {name}{summary}").trim_start()));
        }
        output.result(&(), printable(&moves.to_string()))?;
        output.remark(summary)
    }
}
