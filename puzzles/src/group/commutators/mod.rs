//! Pure 3-cycles and twists: finding a few, conjugating them into all, and solving with them.

mod catalogue;
mod discover;
mod effect;
mod element;
mod finish;
mod neighbourhood;

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

pub use catalogue::Catalogue;
pub use effect::Effect;
pub use finish::finish;

use crate::group::alg::Alg;
use crate::model::algebra::{Alphabet, Turn};
use crate::model::orbit::Orbit;
use crate::watch::{Stopped, Watch};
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

/// A toolkit for each orbit in which every pure 3-cycle can be found.
pub fn toolkits(
    orbits: &[Orbit],
    alphabet: &Alphabet,
    watch: &Watch,
) -> Result<Vec<Option<Toolkit>>, Stopped> {
    let neighbourhoods = Neighbourhoods::new(orbits, alphabet);
    let mut known = HashMap::new();
    let mut attempt = |orbit: usize, generators: Vec<usize>| {
        let alphabet = alphabet.select(&generators);
        let entry = known.entry(neighbourhoods.of(orbit, &generators));
        let catalogue = entry.or_insert_with_key(|neighbourhood| {
            let (motion, action) = neighbourhoods.build(neighbourhood);
            let seeds = discover::seeds(&motion, &action, &alphabet);
            Catalogue::new(motion, &alphabet, seeds).map(Arc::new)
        });
        Some(Toolkit { catalogue: catalogue.clone()?, generators, alphabet })
    };
    let mut toolkit = |(index, orbit): (usize, &Orbit)| {
        if !Catalogue::is_possible(&orbit.motion) {
            return None;
        }
        // Its own generators may always drag other pieces along, as face turns do an edge's wings.
        let own = orbit.motion.moves.iter().map(|&(generator, _)| generator);
        attempt(index, own.collect())
            .or_else(|| attempt(index, (0..alphabet.generators.len()).collect()))
    };
    orbits.iter().enumerate().map(|orbit| watch.check().map(|()| toolkit(orbit))).collect()
}
