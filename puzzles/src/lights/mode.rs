//! The two modes.

use std::fmt;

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
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
