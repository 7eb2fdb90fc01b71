//! What solving a board gives.

use super::Grid;
use crate::message::quote;

/// Presses that put every light out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The cells to press, in any order.
    pub presses: Grid,
    /// Whether it is certain that no solution has fewer presses.
    pub optimal: bool,
}

impl Solution {
    /// The outcome of a search that did or did not try every candidate.
    pub fn new(presses: Grid, exhaustive: bool) -> Solution {
        let optimal = exhaustive || presses.count() <= 1;
        Solution { presses, optimal }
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
