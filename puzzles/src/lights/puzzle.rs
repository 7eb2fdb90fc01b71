//! A board with its rules.

use super::{Grid, Mode, ParseError, Rules, Solution, Unsolvable, flip};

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
            flip::parse(text, mode).map(|(lights, rules)| Puzzle { lights, rules })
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
    pub fn solve(&self) -> Result<Solution, Unsolvable> {
        match &self.rules {
            Rules::Mode(mode) => mode.solve(&self.lights),
            Rules::Matrix(matrix) => matrix.solve(&self.lights),
        }
    }
}
