//! The question that is asked of every state.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use permafrost_puzzles::cube2::Form;
use permafrost_puzzles::cube3::reference::ChipMetric;
use permafrost_puzzles::model::{self, FaceOrder};
use permafrost_puzzles::solve::Request;

use super::{Answer, Goal, GoalColour, Metric, Prices};
use crate::robot::Robot;
use crate::{Error, Message, Puzzle};

const MEGABYTE: usize = 1 << 20;
pub(super) const MOST_SOLUTIONS: usize = 100_000;

/// What a [`Search`](super::Search) looks for. By default that is a short solution by any moves,
/// and a shortest one if the puzzle has at most 10^10 states.
///
/// Every option holds whichever search answers. If none can keep them all,
/// [`Search::new`](super::Search::new) refuses.
///
/// ```
/// use permafrost::solve::{MoveSet, Options};
///
/// let mut algorithms = Options::default();
/// algorithms.moves = Some(MoveSet::new(&"3x3x3".parse()?, "R,U")?);
/// (algorithms.auf, algorithms.slack) = (true, Some(0.0));
/// # Ok::<(), permafrost::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The moves that an answer may use.
    pub moves: Option<MoveSet>,
    /// The part of a cube to solve.
    pub goal: Option<Goal>,
    /// The colour that a 3x3x3's goal is built on. Without one it is built on the D face. The moves
    /// and the free turns are named as the cube is held once that colour is at the bottom.
    pub colour: Option<GoalColour>,
    /// The state to reach.
    pub to: Option<Pattern>,
    /// How moves are counted.
    pub metric: Metric,
    /// What each turn of a 2x2x2 costs. The best answer is then the cheapest.
    pub prices: Option<Prices>,
    /// The robot to plan for. The best answer is then the one that it makes soonest.
    pub robot: Option<Robot>,
    /// Whether a U turn before and after is free.
    pub auf: bool,
    /// Set to list every solution that is at most so much longer, or dearer, than the best.
    pub slack: Option<f64>,
    /// Set to list up to so many distinct short solutions.
    pub solutions: Option<NonZeroUsize>,
    /// The most moves that an answer may have.
    pub max_length: Option<usize>,
    /// Whether only a proved shortest answer will do.
    pub optimal: bool,
    /// How long to look for a shorter answer to each state. A proof ends the search sooner.
    pub search_time: Option<Duration>,
    /// The most time that each state may take.
    pub time_limit: Option<Duration>,
    /// The most megabytes that tables may take. The default is 1,024.
    pub memory: Option<usize>,
    /// Whether a cube's text is read as moves, as stickers, or as whichever it looks like.
    pub form: Form,
    /// The order in which stickers list the faces.
    pub order: FaceOrder,
}

/// Some of a puzzle's moves, each with its powers. It displays as it was written.
#[derive(Clone)]
pub struct MoveSet {
    names: String,
    restricted: Puzzle,
}

impl MoveSet {
    /// Reads a list such as `R,U`, `RU` or `<U, R2>`.
    pub fn new(puzzle: &Puzzle, names: &str) -> Result<MoveSet, Error> {
        let list = match puzzle.cube_size() {
            // A 2x2x2 has no wide turns, so `r` can only mean `R`.
            Some(2) => (names.replace(['<', '>'], " ").chars())
                .map(|c| if "urfdlb".contains(c) { c.to_ascii_uppercase() } else { c })
                .collect(),
            Some(_) => names.replace(['<', '>'], " "),
            None => names.to_owned(),
        };
        Ok(MoveSet { names: names.into(), restricted: Puzzle::wrap(puzzle.0.restricted(&list)?) })
    }
}

impl fmt::Display for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.names)
    }
}

impl fmt::Debug for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MoveSet").field(&self.names).finish()
    }
}

/// A state to reach. On a cube, a colour is that colour however the cube is held, and an answer
/// names any rotation that must follow it.
#[derive(Clone, Debug)]
pub struct Pattern {
    puzzle: String,
    pub(super) pattern: model::Pattern,
}

impl Pattern {
    /// Reads the moves that make the state, or a cube's stickers with `?` for those that do not
    /// matter.
    pub fn new(puzzle: &Puzzle, text: &str, order: FaceOrder) -> Result<Pattern, Error> {
        Ok(Pattern { puzzle: puzzle.name().into(), pattern: puzzle.0.pattern(text, order)? })
    }
}

impl Options {
    /// What `answer` lacks of what was asked, because its search was cut short.
    pub fn shortfall(&self, answer: &Answer) -> Option<Message> {
        let missed = match self.max_length {
            _ if !answer.incomplete => return None,
            Some(most) if answer.best.length() > most => {
                format!("no solution of at most {most} moves was found")
            }
            _ if self.slack.is_some() => "the list of solutions was not complete".into(),
            _ if self.optimal && !answer.optimal => "no solution was proved shortest".into(),
            _ => return None,
        };
        Some(missed.into())
    }

    /// Whether an answer is a list.
    pub fn wants_list(&self) -> bool {
        self.slack.is_some() || self.solutions.is_some()
    }

    /// The puzzle with just the moves that an answer may use, and the goal that it must reach.
    /// A cube's pattern is left out, since it depends on how each cube is held.
    pub(crate) fn cut(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        let puzzle = self.with_moves(puzzle)?;
        Ok(match (self.goal, self.to.as_ref().map(|to| &to.pattern)) {
            (Some(goal), _) => Puzzle::wrap(puzzle.0.with_goal(goal)?),
            (_, Some(model::Pattern::State(to))) => Puzzle::wrap(puzzle.0.aimed_at_state(to)?),
            _ => puzzle,
        })
    }

    /// The puzzle with just the moves that an answer may use.
    pub(super) fn with_moves(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        let Some(MoveSet { restricted, .. }) = &self.moves else {
            return Ok(Puzzle::wrap(puzzle.0.for_answers()));
        };
        match restricted.name() == puzzle.name() && restricted.start() == puzzle.start() {
            true => Ok(restricted.clone()),
            false => Err(Error::bad_input("the moves were chosen from another puzzle")),
        }
    }

    /// Refuses options that contradict each other or the puzzle.
    pub(super) fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let cause = if self.goal.is_some() && self.to.is_some() {
            "give either a goal or a pattern to reach, not both".into()
        } else if self.colour.is_some() && puzzle.cube_size() != Some(3) {
            "only the 3x3x3's goals are built on a colour; leave it out".into()
        } else if self.colour.is_some() && self.goal.is_none_or(Goal::is_in_any_colour) {
            Message::from("a colour needs a goal of the 3x3x3 to build on it")
                .remedy("goal", "cross")
        } else if self.to.as_ref().is_some_and(|to| to.puzzle != puzzle.name()) {
            "the pattern is one of another puzzle".into()
        } else if self.slack.is_some_and(|slack| slack.is_nan() || slack < 0.0) {
            Message::from("the slack cannot be negative").remedy("slack", "0 or more")
        } else if self.solutions.is_some_and(|count| count.get() > MOST_SOLUTIONS) {
            let cause = format!("at most {MOST_SOLUTIONS} solutions can be asked for");
            Message::from(cause).remedy("solutions", format!("{MOST_SOLUTIONS} or less"))
        } else {
            return Ok(());
        };
        Err(Error::BadInput(cause))
    }

    /// What a chip calls the puzzle that these options cut out, such as `3x3x3 cross`.
    pub(super) fn title(&self, puzzle: &Puzzle) -> String {
        let moves = self.moves.as_ref().map(|moves| &*moves.names);
        let parts = [Some(puzzle.name()), self.goal.map(Goal::name), moves];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    /// The metric of the 3x3x3's image that serves these options.
    pub(super) fn chip_metric(&self) -> ChipMetric {
        match self.metric {
            Metric::HalfTurns | Metric::QuarterTurns => ChipMetric::FaceTurns,
            Metric::Axial => ChipMetric::Axial,
        }
    }

    /// The most bytes that tables may take.
    pub(super) fn bytes(&self) -> usize {
        self.memory.map_or(Request::default().memory, |mb| mb.saturating_mul(MEGABYTE))
    }
}
