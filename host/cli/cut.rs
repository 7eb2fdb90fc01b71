//! The options that cut a puzzle down.

use std::sync::Once;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use permafrost::Puzzle;
use permafrost::solve::{Goal, GoalColour, Metric, MoveSet, Options};

use super::failure::shell_word;
use super::output::notice;

#[derive(clap::Args)]
pub struct Cut {
    /// How to count moves
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    metric: MetricName,

    /// The moves to use, such as R,U or RU [default: all]
    #[arg(long)]
    moves: Option<String>,

    /// Solve only this part of a cube
    #[arg(long, ignore_case = true, value_parser = goals())]
    goal: Option<Goal>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum MetricName {
    /// Every turn counts 1
    #[default]
    Htm,
    /// A half turn counts 2
    Qtm,
    /// Either or both faces of an axis count 1, on the whole 3x3x3
    Axial,
}

pub fn goals() -> impl TypedValueParser<Value = Goal> {
    let values = Goal::ALL.map(|goal| PossibleValue::new(goal.name()).help(goal.description()));
    PossibleValuesParser::new(values).try_map(|name| {
        let named = Goal::ALL.into_iter().find(|goal| goal.name().eq_ignore_ascii_case(&name));
        named.ok_or("no goal has this name")
    })
}

pub fn colours() -> impl TypedValueParser<Value = GoalColour> {
    PossibleValuesParser::new(GoalColour::ALL.map(GoalColour::name)).try_map(|name| {
        let named = GoalColour::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(&name));
        named.ok_or("no colour has this name")
    })
}

impl Cut {
    /// These options as they would be typed, each after a space.
    pub fn flags(&self) -> String {
        let moves = self.moves.iter().map(|moves| format!(" --moves {}", shell_word(moves)));
        let metric = clap::ValueEnum::to_possible_value(&self.metric)
            .filter(|_| self.metric != MetricName::Htm);
        let moves = moves.chain(metric.map(|metric| format!(" --metric {}", metric.get_name())));
        moves.chain(self.goal.map(|goal| format!(" --goal {}", goal.name()))).collect()
    }

    pub fn options(&self, puzzle: &Puzzle) -> Result<Options> {
        static ROTATIONS: Once = Once::new();
        if let Some(rotations) = puzzle.rotation_notice().filter(|_| self.moves.is_none()) {
            ROTATIONS.call_once(|| notice(format_args!("note: {rotations}")));
        }
        let mut options = Options::default();
        options.moves = self.moves.as_ref().map(|names| MoveSet::new(puzzle, names)).transpose()?;
        options.goal = self.goal;
        options.metric = match self.metric {
            MetricName::Htm => Metric::HalfTurns,
            MetricName::Qtm => Metric::QuarterTurns,
            MetricName::Axial => Metric::Axial,
        };
        Ok(options)
    }
}
