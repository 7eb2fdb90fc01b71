//! The states that a puzzle's moves reach: how many, whether one is among them, and one at random.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use rand::Rng;

use super::quotient::Quotient;
use super::structure::Structure;
use super::{Budget, Error, Group};
use crate::model::{ErrorKind, Puzzle, State};
use crate::watch::Watch;

/// Up to here a stabiliser chain of the whole puzzle is quicker than looking for commutators.
const MOST_BARE_POINTS: usize = 128;

/// The states from which a puzzle's moves reach its goal. Illegal states are not taken into account.
pub struct Reach {
    structure: Arc<Structure>,
    quotient: Quotient,
    /// The limit on memory, as a [`Budget`] has it.
    memory: usize,
    count: BigUint,
    /// Whether the puzzle's start is among them, and so whatever its moves make of that.
    has_start: bool,
}

impl Reach {
    /// Works out the group of the puzzle's moves.
    pub fn new(puzzle: &Puzzle, budget: Budget) -> Result<Reach, Error> {
        let bare = Structure::bare(puzzle.clone());
        let shown = bare.orbits.iter().filter(|orbit| orbit.shows(&puzzle.goal().colours));
        if shown.map(|orbit| orbit.motion.points()).sum::<usize>() <= MOST_BARE_POINTS
            && let Ok(reach) = Reach::of(bare, budget)
        {
            return Ok(reach);
        }
        Reach::of(Structure::new(puzzle.clone(), budget)?, budget)
    }

    fn of(structure: Structure, budget: Budget) -> Result<Reach, Error> {
        let (puzzle, goal, watch) =
            (&structure.puzzle, &structure.puzzle.goal().colours, budget.watch);
        let quotient = Quotient::new(&structure, goal, budget)?;
        let reaches =
            |state: &State| quotient.solve(&structure, &puzzle.seen(state), watch).is_ok();
        let holds = puzzle.recolourings(puzzle.goal()).into_iter().unique_by(|s| s.colours.clone());
        let holds = holds.filter(|goal| puzzle.turns_freely() || reaches(goal)).count();
        let count = quotient.states(&structure, goal, watch)? / holds.max(1);
        let has_start = puzzle.start() == puzzle.goal() || reaches(puzzle.start());
        watch.check()?;
        Ok(Reach {
            structure: Arc::new(structure),
            quotient,
            memory: budget.memory,
            count,
            has_start,
        })
    }

    /// The puzzle's group solver. It shares the commutators, if those have been looked for.
    pub(crate) fn group(&self, watch: &Watch) -> Result<Group, Error> {
        let budget = Budget { watch, memory: self.memory };
        match self.structure.is_bare {
            true => Group::new(self.structure.puzzle.clone(), budget),
            false => Ok(Group::of(self.structure.clone(), self.memory)),
        }
    }

    /// How many there are. A cube counts once, however it is held.
    pub fn count(&self) -> BigUint {
        self.count.clone()
    }

    /// Refuses a state that is not among them, with the cause.
    pub fn check(&self, state: &State, watch: &Watch) -> Result<(), Error> {
        let puzzle = &self.structure.puzzle;
        if self.has_start && puzzle.has_made(state) {
            return Ok(());
        }
        puzzle.owns(state)?;
        if let Some(looser) = puzzle.aimed_like(state) {
            let structure = &self.structure;
            let quotient = Quotient::new(
                structure,
                &looser.goal().colours,
                Budget { watch, memory: self.memory },
            )?;
            return quotient.solve(structure, &looser.seen(state), watch).map(drop);
        }
        let attempt =
            |state: &State| self.quotient.solve(&self.structure, &puzzle.seen(state), watch);
        let verdict = puzzle.in_some_colouring(state, attempt);
        watch.check()?;
        match verdict {
            // A 3x3x3's own words for its faults are the plainer ones.
            Err(error) if !puzzle.is_aimed() => {
                let own = puzzle.cubies(state).err().filter(|e| e.kind() == ErrorKind::Unsolvable);
                Err(own.map_or(error, Error::from))
            }
            verdict => verdict.map(drop),
        }
    }

    /// One of them that meets the goal of `aimed`, each as likely as any other. The puzzle must be
    /// small enough for a stabiliser chain, as a 3x3x3 is.
    pub fn random_meeting(
        &self,
        aimed: &Puzzle,
        rng: &mut impl Rng,
        watch: &Watch,
    ) -> Result<State, Error> {
        let Structure { puzzle, orbits, .. } = &*self.structure;
        // The way to the goal depends only on what that sees, so the rest stays uniform.
        let (mut state, part) = (self.random(rng), &self.quotient.part);
        let seen = aimed.seen(&state);
        let [from, to] = [&seen.colours, &seen.goal].map(|all| part.view(&self.structure, all));
        let way = self.quotient.chain.solve(&from, &to, watch)?.filter(|_| self.structure.is_bare);
        let sizes = part.orbits.iter().map(|&orbit| orbits[orbit].motion.points());
        for (&orbit, perm) in part.orbits.iter().zip(way.ok_or(Error::WrongAnswer)?.sections(sizes))
        {
            orbits[orbit].rearrange(&perm, &puzzle.action.layout, &mut state.colours);
        }
        Ok(state)
    }

    /// One of them, each as likely as any other.
    pub fn random(&self, rng: &mut impl Rng) -> State {
        let Structure { puzzle, orbits, toolkits, .. } = &*self.structure;
        let (part, mut state) = (&self.quotient.part, puzzle.goal().clone());
        let element = self.quotient.chain.random(rng);
        let sizes = part.markers.iter().map(|marker| marker.modulus);
        let sizes = sizes.chain(part.orbits.iter().map(|&orbit| orbits[orbit].motion.points()));
        let sections = element.sections(sizes);
        let (dials, rigid) = sections.split_at(part.markers.len());
        let mut perms = part.orbits.iter().copied().zip(rigid.iter().cloned()).collect_vec();
        // Commutators give every arrangement that agrees with the markers.
        for index in toolkits.iter().positions(Option::is_some) {
            let own =
                part.markers.iter().zip(dials).filter(|(m, _)| m.orbit == index).collect_vec();
            let mut shuffles = std::iter::repeat_with(|| orbits[index].motion.shuffled(rng));
            let fitting =
                shuffles.find(|perm| own.iter().all(|(m, dial)| m.on_dial(orbits, perm) == **dial));
            perms.extend(fitting.map(|perm| (index, perm)));
        }
        for (index, perm) in perms {
            orbits[index].rearrange(&perm, &puzzle.action.layout, &mut state.colours);
        }
        state
    }
}
