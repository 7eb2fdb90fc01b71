//! The puzzles that need no definition file.

use itertools::Itertools;

use super::error::Result;
use super::puzzle::Puzzle;
use super::{cubes, tetrahedral, twiddle};

impl Puzzle {
    /// A cube such as `4x4x4`, `4x4` or `444`; `pyraminx`; `skewb`; or a Twiddle such as `4x4n3`,
    /// perhaps with a state after a colon. `None` if `name` looks like none of those.
    pub fn named(name: &str) -> Option<Result<Puzzle>> {
        let plain = name.trim().to_lowercase().replace(['×', '*'], "x");
        let side = match (plain.as_str(), plain.split_once('x')) {
            ("pyraminx" | "pyram" | "pyra" | "pyr", _) => return Some(Ok(tetrahedral::pyraminx())),
            ("skewb" | "skb", _) => return Some(Ok(tetrahedral::skewb())),
            (event, None) if event.len() == 3 && event.bytes().all_equal() => event.get(..1),
            (_, Some((side, other))) if side == other => Some(side),
            _ => None,
        };
        let full = side.map_or_else(|| plain.clone(), |side| [side; 3].join("x"));
        cubes::named(&full).or_else(|| twiddle::named(name))
    }
}
