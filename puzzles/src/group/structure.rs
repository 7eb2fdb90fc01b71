//! A puzzle's orbits, and the commutators that work on each.

use super::commutators::{Toolkit, toolkits};
use crate::model::error::malformed;
use crate::model::orbit::{Orbit, orbits};
use crate::model::{Error, Puzzle};
use crate::watch::{Stopped, Watch};

pub struct Structure {
    pub puzzle: Puzzle,
    pub orbits: Vec<Orbit>,
    /// For each orbit; `None` if it is rigid.
    pub toolkits: Vec<Option<Toolkit>>,
    /// Whether commutators were not even looked for.
    pub is_bare: bool,
}

impl Structure {
    pub fn new(puzzle: Puzzle, watch: &Watch) -> Result<Structure, Stopped> {
        let _task = watch.task("looking for commutators");
        let bare = Structure::bare(puzzle);
        let toolkits = toolkits(&bare.orbits, &bare.puzzle.alphabet, watch)?;
        Ok(Structure { toolkits, is_bare: false, ..bare })
    }

    /// With every orbit taken for rigid.
    pub fn bare(puzzle: Puzzle) -> Structure {
        let puzzle = puzzle.plainest();
        let orbits = orbits(&puzzle);
        Structure { toolkits: orbits.iter().map(|_| None).collect(), puzzle, orbits, is_bare: true }
    }

    pub fn refuse_illegal(&self) -> Result<(), Error> {
        let reason = "`Illegal` makes a puzzle no group; `permafrost solve` and `census` obey it";
        if self.puzzle.has_illegal_states() { Err(malformed(reason)) } else { Ok(()) }
    }

    /// The orbits that commutators can solve.
    pub fn free_orbits(&self) -> impl Iterator<Item = (&Orbit, &Toolkit)> {
        let orbits = self.orbits.iter().zip(&self.toolkits);
        orbits.filter_map(|(orbit, toolkit)| Some((orbit, toolkit.as_ref()?)))
    }
}
