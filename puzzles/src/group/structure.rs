//! A puzzle's orbits, and the commutators that work on each.

use super::commutators::{Toolkit, toolkits};
use super::{Budget, Error};
use crate::model::error::malformed;
use crate::model::orbit::{Orbit, orbits};
use crate::model::{self, Puzzle};

pub struct Structure {
    pub puzzle: Puzzle,
    pub orbits: Vec<Orbit>,
    /// For each orbit; `None` if it is rigid.
    pub toolkits: Vec<Option<Toolkit>>,
    /// The memory that the toolkits take.
    pub bytes: usize,
    /// Whether commutators were not even looked for.
    pub is_bare: bool,
}

impl Structure {
    pub fn new(puzzle: Puzzle, budget: Budget) -> Result<Structure, Error> {
        let _task = budget.watch.task("looking for commutators");
        let bare = Structure::bare(puzzle);
        let (toolkits, bytes) = toolkits(&bare.orbits, &bare.puzzle.alphabet, budget)?;
        Ok(Structure { toolkits, bytes, is_bare: false, ..bare })
    }

    /// With every orbit taken for rigid.
    pub fn bare(puzzle: Puzzle) -> Structure {
        let puzzle = puzzle.plainest();
        let orbits = orbits(&puzzle);
        Structure {
            toolkits: orbits.iter().map(|_| None).collect(),
            puzzle,
            orbits,
            bytes: 0,
            is_bare: true,
        }
    }

    pub fn refuse_illegal(&self) -> Result<(), model::Error> {
        let reason = "`Illegal` makes a puzzle no group; `permafrost solve` and `census` obey it";
        if self.puzzle.has_illegal_states() { Err(malformed(reason)) } else { Ok(()) }
    }

    /// The orbits that commutators can solve.
    pub fn free_orbits(&self) -> impl Iterator<Item = (&Orbit, &Toolkit)> {
        let orbits = self.orbits.iter().zip(&self.toolkits);
        orbits.filter_map(|(orbit, toolkit)| Some((orbit, toolkit.as_ref()?)))
    }
}
