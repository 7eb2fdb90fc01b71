//! What a press does in each mode.

use std::str::FromStr;

use rand::Rng;

use super::{
    Grid, Mode, ParseError, Size, Solution, ToggleMatrix, Unsolvable, classic, row_column,
};

impl Mode {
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

    pub(super) fn solve(self, lights: &Grid) -> Result<Solution, Unsolvable> {
        // Both solvers' work grows with the width, and neither mode tells rows from columns.
        if lights.size().columns() > lights.size().rows() {
            return match self.solve(&lights.transposed()) {
                Ok(answer) => Ok(Solution::new(answer.presses.transposed(), answer.optimal)),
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

/// What each press of a puzzle toggles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    /// One of the two modes.
    Mode(Mode),
    /// The matrix of a Flip ID that follows neither mode.
    Matrix(ToggleMatrix),
}
