//! The question that is asked of every state.

use std::time::Duration;

use permafrost_puzzles::message::Message;
use permafrost_puzzles::model::Metric;
use permafrost_puzzles::model::{FaceOrder, Goal};
use permafrost_puzzles::solve::{MOST_SLACK, Request};

use crate::{Error, Puzzle};

const MEGABYTE_BITS: u32 = 20;

/// What a [`Search`](super::Search) looks for. By default that is a short solution by any moves,
/// and a shortest one if the puzzle has at most 10^10 states.
///
/// ```
/// let mut algorithms = permafrost::solve::Options::default();
/// algorithms.moves = Some("R,U".into());
/// (algorithms.auf, algorithms.slack) = (true, Some(0));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The moves to use, such as `R,U` or `RU`.
    pub moves: Option<String>,
    /// The part of a 3x3x3 to solve.
    pub goal: Option<Goal>,
    /// The state to reach: a scramble, or stickers with `?` for those that do not matter.
    pub to: Option<String>,
    /// The order in which stickers list the faces.
    pub order: FaceOrder,
    /// How moves are counted.
    pub metric: Metric,
    /// Whether a U turn before and after is free.
    pub auf: bool,
    /// Set to list every solution with at most so many moves more than the shortest.
    pub slack: Option<usize>,
    /// The most moves that an answer may have.
    pub max_length: Option<usize>,
    /// Whether only a proved shortest answer will do.
    pub optimal: bool,
    /// How long to search for each state.
    pub time_limit: Option<Duration>,
    /// The most megabytes that the table may take. The default is 1,024.
    pub memory: Option<usize>,
}

impl Options {
    /// The puzzle with just the moves that an answer may use, and the goal that it must reach.
    #[doc(hidden)]
    pub fn cut(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        let puzzle = match &self.moves {
            Some(moves) => puzzle.0.restricted(moves)?,
            None => puzzle.0.for_answers(),
        };
        Ok(Puzzle::wrap(match (self.goal, &self.to) {
            (None, None) => puzzle,
            (Some(goal), None) => puzzle.with_goal(goal)?,
            (None, Some(pattern)) => puzzle.aimed_at(pattern, self.order)?,
            _ => {
                return Err(Error::bad_input("give either a goal or a pattern to reach, not both"));
            }
        }))
    }

    /// What a chip calls the puzzle that these options cut out, such as `3x3x3 cross`.
    pub(super) fn title(&self, puzzle: &Puzzle) -> String {
        let parts = [Some(puzzle.name()), self.goal.map(Goal::name), self.moves.as_deref()];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    pub(super) fn request(&self) -> Result<Request, Error> {
        if self.slack > Some(MOST_SLACK) {
            let cause = Message::from(format!("the slack may be at most {MOST_SLACK} moves"));
            return Err(Error::BadInput(cause.remedy("slack", format!("{MOST_SLACK} or less"))));
        }
        let &Options { auf, slack, max_length, optimal, time_limit, .. } = self;
        let bytes = self.memory.map(|megabytes| megabytes.saturating_mul(1 << MEGABYTE_BITS));
        let memory = bytes.unwrap_or(Request::default().memory);
        let quarter_turns = self.metric == Metric::QuarterTurns;
        Ok(Request { quarter_turns, auf, slack, max_length, optimal, time_limit, memory })
    }
}
