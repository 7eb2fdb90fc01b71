//! The options that say what `solve` is to find.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result};
use permafrost::Puzzle;
use permafrost::solve::{GoalColour, Options, Pattern};

use super::rules::Rules;
use crate::cli::commands::cube::reading::Reading;
use crate::cli::cut::colours;
use crate::cli::failure::bad_input;

#[derive(clap::Args)]
#[command(next_help_heading = "What to find")]
pub struct SearchArgs {
    #[command(flatten)]
    pub rules: Rules,

    /// Build a 3x3x3's goal on this colour, or on the best of all [default: the D face]
    #[arg(long, alias = "color", ignore_case = true, value_parser = colours())]
    colour: Option<GoalColour>,

    /// Reach these stickers, with ? for those that do not matter, or the state that these moves make
    #[arg(long, value_name = "PATTERN", conflicts_with = "goal")]
    to: Option<String>,

    /// Find a 2x2x2's cheapest solution at these prices, such as U=1,R=1,F=2.5,F2=4
    #[arg(long, value_name = "PRICES")]
    cost: Vec<String>,

    /// Plan the actions that this robot finishes soonest: a built-in one, or a robot file
    #[arg(long, value_name = "ROBOT", conflicts_with = "hint")]
    robot: Option<String>,

    /// Let a U turn before and after be free
    #[arg(long)]
    auf: bool,

    /// List every optimal solution
    #[arg(long)]
    all: bool,

    /// List the solutions that are up to N moves longer too; with --cost, up to N dearer
    #[arg(long, value_name = "N")]
    slack: Option<f64>,

    /// List up to N distinct short solutions, best first
    #[arg(long, value_name = "N", conflicts_with_all = ["all", "slack"])]
    solutions: Option<NonZeroUsize>,

    /// Give only the next move and the length
    #[arg(long, conflicts_with_all = ["all", "slack", "solutions"])]
    pub hint: bool,

    /// Search until there is an answer of at most N moves
    #[arg(long, value_name = "N", help_heading = "How long to search")]
    max_length: Option<usize>,

    /// Search until an answer is proved shortest
    #[arg(long, help_heading = "How long to search")]
    optimal: bool,

    /// Look for a shorter answer for S seconds, or until one is proved shortest
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = "How long to search")]
    search_time: Option<Duration>,

    /// Stop after S seconds for each puzzle, and print what was found [default: no limit]
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = "How long to search")]
    time_limit: Option<Duration>,

    #[command(flatten)]
    reading: Reading,
}

pub fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl SearchArgs {
    pub fn options(&self, puzzle: &Puzzle) -> Result<Options> {
        let mut options = self.rules.options(puzzle)?;
        (options.form, options.order) = (self.reading.form(), self.reading.order);
        let pattern = self.to.as_ref().map(|text| Pattern::new(puzzle, text, options.order));
        options.to = pattern.transpose().context("--to")?;
        let prices = (!self.cost.is_empty()).then(|| self.cost.join(",").parse());
        options.prices = prices.transpose().map_err(bad_input)?;
        options.robot = self.robot.as_deref().map(permafrost::robot::open).transpose()?;
        (options.colour, options.auf) = (self.colour, self.auf);
        (options.slack, options.solutions) =
            (self.slack.or(self.all.then_some(0.0)), self.solutions);
        (options.max_length, options.optimal) = (self.max_length, self.optimal);
        (options.search_time, options.time_limit) = (self.search_time, self.time_limit);
        Ok(options)
    }
}
