//! The options that cut a puzzle down.

use std::sync::Once;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use permafrost::Puzzle;
use permafrost::solve::{Goal, GoalColour, MoveSet, Options};

use super::failure::shell_word;
use super::output::notice;

#[derive(clap::Args)]
pub struct Cut {
    /// The moves to use, such as R,U or RU [default: all]
    #[arg(long)]
    moves: Option<String>,

    /// Solve only this part of a cube
    #[arg(long, ignore_case = true, value_parser = goals())]
    goal: Option<Goal>,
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
        Ok(options)
    }
}
