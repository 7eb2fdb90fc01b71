//! The part of a puzzle that matters when looking for one orbit's commutators.
//!
//! The generators that move the orbit usually suffice. Under those alone most other orbits behave
//! alike, and one of each behaviour is enough to tell whether a commutator is pure. The 2,451
//! orbits of a 100x100x100 cube share a few neighbourhoods, each of them a small puzzle.

use foldhash::HashSet;
use foldhash::fast::FixedState;
use indexmap::IndexSet;
use itertools::Itertools;

use crate::model::algebra::{Action, Alphabet, Motion, Perm};
use crate::model::orbit::Orbit;

/// What each of some generators does to one orbit, as indices into the distinct permutations.
type Behaviour = Vec<Option<u32>>;

/// Orbits with equal neighbourhoods have the same commutators.
#[derive(PartialEq, Eq, Hash)]
pub struct Neighbourhood {
    stepwise: Vec<bool>,
    own: Behaviour,
    others: Vec<Behaviour>,
}

pub struct Neighbourhoods<'a> {
    alphabet: &'a Alphabet,
    /// Each distinct permutation that a generator makes of an orbit, with that orbit's twists.
    perms: IndexSet<(usize, &'a Perm), FixedState>,
    /// Each orbit's behaviour under all the generators.
    behaviours: Vec<Behaviour>,
}

impl<'a> Neighbourhoods<'a> {
    pub fn new(orbits: &'a [Orbit], alphabet: &'a Alphabet) -> Neighbourhoods<'a> {
        let mut perms = IndexSet::default();
        let behaviour = |orbit: &'a Orbit| {
            let mut behaviour = vec![None; alphabet.generators.len()];
            for (generator, perm) in &orbit.motion.moves {
                let (number, _) = perms.insert_full((orbit.motion.twists, perm));
                behaviour[*generator] = Some(number as u32);
            }
            behaviour
        };
        let behaviours = orbits.iter().map(behaviour).collect();
        Neighbourhoods { alphabet, perms, behaviours }
    }

    /// The puzzle as `orbit` sees it under some of the generators.
    pub fn of(&self, orbit: usize, generators: &[usize]) -> Neighbourhood {
        let mut others = HashSet::default();
        let mut seen = Behaviour::new();
        for (other, behaviour) in self.behaviours.iter().enumerate() {
            seen.clear();
            seen.extend(generators.iter().map(|&generator| behaviour[generator]));
            if other != orbit && seen.iter().any(Option::is_some) && !others.contains(&seen) {
                others.insert(seen.clone());
            }
        }
        let is_stepwise = |&generator: &usize| self.alphabet.generators[generator].is_stepwise();
        Neighbourhood {
            stepwise: generators.iter().map(is_stepwise).collect(),
            own: generators.iter().map(|&generator| self.behaviours[orbit][generator]).collect(),
            others: others.into_iter().sorted().collect(),
        }
    }

    /// The orbit's own motion, and the whole neighbourhood with that orbit's points first.
    pub fn build(&self, neighbourhood: &Neighbourhood) -> (Motion, Action) {
        let own = self.motion(&neighbourhood.own);
        let others = neighbourhood.others.iter().map(|other| self.motion(other)).collect_vec();
        let motions = [&own].into_iter().chain(&others).collect_vec();
        let action = Action::join(&motions, neighbourhood.own.len());
        (own, action)
    }

    fn motion(&self, behaviour: &Behaviour) -> Motion {
        let mut motion = Motion { slots: 0, twists: 1, moves: Vec::new() };
        for (generator, number) in behaviour.iter().enumerate() {
            if let Some(number) = number {
                let (twists, perm) = self.perms[*number as usize];
                (motion.slots, motion.twists) = (perm.0.len() / twists, twists);
                motion.moves.push((generator, perm.clone()));
            }
        }
        motion
    }
}
