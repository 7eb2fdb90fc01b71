//! Pure 3-cycles and twists: finding a few, conjugating them into all, and solving with them.

mod catalogue;
mod discover;
mod effect;
mod element;
mod finish;
mod neighbourhood;

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

pub use catalogue::Catalogue;
pub use effect::Effect;
pub use finish::finish;

use crate::group::alg::Alg;
use crate::group::{Budget, Error};
use crate::model::algebra::{Alphabet, Turn};
use crate::model::orbit::Orbit;
use neighbourhood::Neighbourhoods;

/// Everything needed to solve one orbit and disturb no other.
pub struct Toolkit {
    pub catalogue: Arc<Catalogue>,
    /// The puzzle's number for each generator of the catalogue.
    generators: Vec<usize>,
    /// Those generators, under the puzzle's names.
    pub alphabet: Alphabet,
}

impl Toolkit {
    /// An alg from the catalogue, as a word in the puzzle's generators.
    pub fn word(&self, alg: &Alg) -> Vec<Turn> {
        let renumber = |turn: Turn| Turn::new(self.generators[turn.generator], turn.amount);
        alg.word(&self.alphabet).into_iter().map(renumber).collect()
    }
}

/// A toolkit for each orbit in which every pure 3-cycle can be found, and the bytes that they keep.
pub fn toolkits(
    orbits: &[Orbit],
    alphabet: &Alphabet,
    budget: Budget,
) -> Result<(Vec<Option<Toolkit>>, usize), Error> {
    let neighbourhoods = Neighbourhoods::new(orbits, alphabet);
    let (mut known, mut bytes) = (HashMap::new(), 0);
    let mut attempt = |orbit: usize, generators: Vec<usize>| -> Result<_, Error> {
        let alphabet = alphabet.select(&generators);
        let catalogue = match known.entry(neighbourhoods.of(orbit, &generators)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let (motion, action) = neighbourhoods.build(entry.key());
                budget.check(bytes + Catalogue::peak_bytes(&motion))?;
                let seeds = discover::seeds(&motion, &action, &alphabet, budget)?;
                let catalogue = Catalogue::new(motion, &alphabet, seeds, budget.watch)?;
                bytes += catalogue.as_ref().map_or(0, Catalogue::bytes);
                entry.insert(catalogue.map(Arc::new))
            }
        };
        Ok(catalogue.clone().map(|catalogue| Toolkit { catalogue, generators, alphabet }))
    };
    let toolkit = |(index, orbit): (usize, &Orbit)| {
        budget.watch.check()?;
        if !Catalogue::is_possible(&orbit.motion) {
            return Ok(None);
        }
        // Its own generators may always drag other pieces along, as face turns do an edge's wings.
        let own = orbit.motion.moves.iter().map(|&(generator, _)| generator);
        match attempt(index, own.collect())? {
            None => attempt(index, (0..alphabet.generators.len()).collect()),
            found => Ok(found),
        }
    };
    let toolkits = orbits.iter().enumerate().map(toolkit).collect::<Result<_, Error>>()?;
    Ok((toolkits, bytes))
}
