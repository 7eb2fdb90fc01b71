//! A board with its rules, and what solving it gives.

use std::{fmt, str::FromStr};

use rand::Rng;

use super::{Grid, ParseError, Size, ToggleMatrix, classic, flip, row_column};
use crate::message::quote;

/// What a press toggles, on a board of any size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// The cell and its four neighbours.
    #[default]
    Classic,
    /// The cell's whole row and column, itself once.
    RowColumn,
}

impl Mode {
    /// Both modes.
    pub const ALL: [Mode; 2] = [Mode::Classic, Mode::RowColumn];

    /// `classic` or `row-column`.
    pub fn name(self) -> &'static str {
        match self {
            Mode::Classic => "classic",
            Mode::RowColumn => "row-column",
        }
    }

    /// The lights that `presses` toggle.
    pub fn effect(self, presses: &Grid) -> Grid {
        match self {
            Mode::Classic => classic::effect(presses),
            Mode::RowColumn => row_column::effect(presses),
        }
    }

    /// The number of independent quiet patterns. One board in 2 to this power is solvable.
    pub fn nullity(self, size: Size) -> usize {
        match self {
            Mode::Classic => classic::nullity(size),
            Mode::RowColumn => row_column::nullity(size),
        }
    }

    /// A board drawn uniformly from those that are solvable and not yet solved.
    pub fn random_board(self, size: Size, rng: &mut impl Rng) -> Grid {
        loop {
            let lights = self.effect(&Grid::from_fn(size, |_, _| rng.random()));
            if !lights.is_empty() {
                return lights;
            }
        }
    }

    fn solve(self, lights: &Grid) -> Result<Answer, Unsolvable> {
        // Both solvers' work grows with the width, and neither mode tells rows from columns.
        if lights.size().columns() > lights.size().rows() {
            return match self.solve(&lights.transposed()) {
                Ok(answer) => Ok(Answer::new(answer.presses.transposed(), answer.optimal)),
                Err(reason) => Err(Unsolvable { pattern: reason.pattern.transposed(), ..reason }),
            };
        }
        match self {
            Mode::Classic => classic::solve(lights),
            Mode::RowColumn => row_column::solve(lights),
        }
    }
}

impl FromStr for Mode {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Mode, ParseError> {
        let named = Mode::ALL.into_iter().find(|mode| mode.name() == text);
        named.ok_or(ParseError::Mode)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What each press of a puzzle toggles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    /// One of the two modes.
    Mode(Mode),
    /// The matrix of a Flip ID that follows neither mode.
    Matrix(ToggleMatrix),
}

/// Lights to put out, and the rules for doing so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) lights: Grid,
    pub(super) rules: Rules,
}

impl Puzzle {
    /// These lights under one of the two modes.
    pub fn new(lights: Grid, mode: Mode) -> Puzzle {
        let rules = Rules::Mode(mode);
        Puzzle { lights, rules }
    }

    /// Reads a grid, which is classic unless `mode` says otherwise, or a Flip ID. That has rules of
    /// its own, which `mode` must not contradict.
    pub fn parse(text: &str, mode: Option<Mode>) -> Result<Puzzle, ParseError> {
        if flip::looks_like_flip_id(text) {
            flip::parse(text, mode)
        } else {
            Ok(Puzzle::new(text.parse()?, mode.unwrap_or_default()))
        }
    }

    /// Other lights under the same rules.
    ///
    /// # Panics
    /// If `lights` has another size than the board.
    pub fn with_lights(&self, lights: Grid) -> Puzzle {
        assert_eq!(lights.size(), self.lights.size());
        let rules = self.rules.clone();
        Puzzle { lights, rules }
    }

    /// The lights that are on.
    pub fn lights(&self) -> &Grid {
        &self.lights
    }

    /// What each press toggles.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The mode, unless the rules are a matrix.
    pub fn mode(&self) -> Option<Mode> {
        match self.rules {
            Rules::Mode(mode) => Some(mode),
            Rules::Matrix(_) => None,
        }
    }

    /// The lights that are on after `presses`.
    ///
    /// # Panics
    /// If `presses` has another size than the board.
    pub fn after(&self, presses: &Grid) -> Grid {
        let mut lights = match &self.rules {
            Rules::Mode(mode) => mode.effect(presses),
            Rules::Matrix(matrix) => matrix.effect(presses),
        };
        lights ^= &self.lights;
        lights
    }

    /// Finds presses that put every light out, on the CPU.
    pub fn solve(&self) -> Result<Answer, Unsolvable> {
        match &self.rules {
            Rules::Mode(mode) => mode.solve(&self.lights),
            Rules::Matrix(matrix) => matrix.solve(&self.lights),
        }
    }
}

/// Presses that put every light out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The cells to press, in any order.
    pub presses: Grid,
    /// Whether it is certain that no solution has fewer presses.
    pub optimal: bool,
}

impl Answer {
    /// The outcome of a search that did or did not try every candidate.
    pub fn new(presses: Grid, exhaustive: bool) -> Answer {
        let optimal = exhaustive || presses.count() <= 1;
        Answer { presses, optimal }
    }
}

/// The proof that a board has no solution: every press toggles an even number of the pattern's
/// cells, and an odd number of them are lit, so one of them always stays lit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the board has no solution: every press toggles an even number of the cells of the {} \
     {}, but it holds {overlap} of the lights, an odd number",
    if *quiet { "quiet pattern" } else { "pattern" },
    cited(pattern)
)]
#[non_exhaustive]
pub struct Unsolvable {
    /// The cells of the pattern.
    pub pattern: Grid,
    /// How many of them are lit.
    pub overlap: usize,
    /// Whether the rules are symmetric, as both modes are. Then pressing the pattern changes nothing.
    pub quiet: bool,
}

/// A pattern in full, or only its start if it would fill the screen.
fn cited(pattern: &Grid) -> String {
    const MOST_CELLS: usize = 25 * 25;
    match pattern.size().cells() {
        ..=MOST_CELLS => pattern.to_string(),
        _ => format!("{} ({} cells)", quote(&pattern.to_string()), pattern.count()),
    }
}

impl Unsolvable {
    /// Picks the proof from patterns that span everything orthogonal to the presses.
    pub(super) fn among(
        patterns: impl IntoIterator<Item = Grid>,
        lights: &Grid,
        quiet: bool,
    ) -> Unsolvable {
        let odd = |pattern: &Grid| pattern.overlap(lights) % 2 == 1;
        let pattern = (patterns.into_iter().find(odd))
            .expect("a board orthogonal to all such patterns is a sum of presses");
        Unsolvable { overlap: pattern.overlap(lights), pattern, quiet }
    }
}
