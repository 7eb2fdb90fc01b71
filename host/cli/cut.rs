//! The options that cut a puzzle down.

use permafrost::solve::{Goal, Options};

use super::failure::shell_word;

#[derive(clap::Args)]
pub struct Cut {
    /// The moves to use, such as R,U or RU [default: all]
    #[arg(long)]
    moves: Option<String>,

    /// Solve only this part of a 3x3x3
    #[arg(long, value_enum)]
    goal: Option<Part>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// The four D edges
    Cross,
    /// Those, the FR edge and the DFR corner
    CrossAndPair,
}

impl Cut {
    /// These options as they would be typed, each after a space.
    pub fn flags(&self) -> String {
        let moves = self.moves.iter().map(|moves| format!(" --moves {}", shell_word(moves)));
        let goal = self.goal.and_then(|part| clap::ValueEnum::to_possible_value(&part));
        moves.chain(goal.map(|goal| format!(" --goal {}", goal.get_name()))).collect()
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.moves = self.moves.clone();
        options.goal = self.goal.map(|part| match part {
            Part::Cross => Goal::Cross,
            Part::CrossAndPair => Goal::CrossAndPair,
        });
        options
    }
}
