//! A puzzle's orbits, and the commutators that work on each.

use super::commutators::{Toolkit, toolkits};
use crate::model::Puzzle;
use crate::model::orbit::{Orbit, orbits};
use crate::watch::{Stopped, Watch};

pub struct Structure {
    pub puzzle: Puzzle,
    pub orbits: Vec<Orbit>,
    /// For each orbit; `None` if it is rigid.
    pub toolkits: Vec<Option<Toolkit>>,
}

impl Structure {
    pub fn new(puzzle: Puzzle, watch: &Watch) -> Result<Structure, Stopped> {
        let _task = watch.task("looking for commutators");
        let orbits = orbits(&puzzle);
        let toolkits = toolkits(&orbits, &puzzle.alphabet, watch)?;
        Ok(Structure { puzzle, orbits, toolkits })
    }

    /// The orbits that commutators can solve.
    pub fn free_orbits(&self) -> impl Iterator<Item = (&Orbit, &Toolkit)> {
        let orbits = self.orbits.iter().zip(&self.toolkits);
        orbits.filter_map(|(orbit, toolkit)| Some((orbit, toolkit.as_ref()?)))
    }
}
