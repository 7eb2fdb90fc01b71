//! How generators move points.

use std::collections::BTreeMap;

use rand::{Rng, seq::SliceRandom};

use super::{Alphabet, Generator, Layout, Perm, Point, Turn};

/// Generators as permutations. Each is held as its cycles, so a turn costs only what it moves.
#[derive(Clone, Debug)]
pub struct Action {
    pub layout: Layout,
    /// For each generator and each length, the cycles of that length end to end.
    cycles: Vec<BTreeMap<usize, Vec<Point>>>,
}

/// How generators move one set of like slots, with the points numbered from zero.
#[derive(Clone, Debug)]
pub struct Motion {
    pub slots: usize,
    /// Points in each slot.
    pub twists: usize,
    /// The generators that move anything here, in order.
    pub moves: Vec<(usize, Perm)>,
}

impl Motion {
    pub fn points(&self) -> usize {
        self.slots * self.twists
    }

    /// The point `by` twists on from `point`, in the same slot.
    pub fn twisted(&self, point: usize, by: usize) -> usize {
        point - point % self.twists + (point + by) % self.twists
    }

    pub fn perm(&self, turn: Turn) -> Perm {
        let moved = self.moves.iter().find(|(generator, _)| *generator == turn.generator);
        moved.map_or_else(|| Perm::identity(self.points()), |(_, perm)| perm.power(turn.amount))
    }

    /// Any order of the pieces with any twists, whether or not moves give it.
    pub fn shuffled(&self, rng: &mut impl Rng) -> Perm {
        let mut slots: Vec<usize> = (0..self.slots).collect();
        slots.shuffle(rng);
        let firsts =
            slots.into_iter().map(|slot| slot * self.twists + rng.random_range(0..self.twists));
        Perm::from_sources(
            firsts.flat_map(|first| (0..self.twists).map(move |by| self.twisted(first, by))),
        )
    }

    /// What `perm` does to the slots, twists aside.
    pub fn on_slots(&self, perm: &Perm) -> Perm {
        Perm::from_sources(
            (0..self.slots).map(|slot| perm.source(slot * self.twists) / self.twists),
        )
    }

    /// The sum of the twists that `perm` gives.
    pub fn total_twist(&self, perm: &Perm) -> usize {
        let firsts = perm.0.iter().step_by(self.twists);
        firsts.map(|&point| usize::from(point)).sum::<usize>() % self.twists
    }
}

impl Action {
    /// An action in which nothing moves yet.
    pub fn new(layout: Layout, generators: usize) -> Action {
        let cycles = vec![BTreeMap::new(); generators];
        Action { layout, cycles }
    }

    /// These names for its generators, with which of them commute.
    pub fn alphabet(&self, generators: Vec<Generator>) -> Alphabet {
        let commute = (0..generators.len()).map(|g| self.commuting_with(g)).collect();
        Alphabet { generators, commute }
    }

    /// Several motions side by side.
    pub fn join(motions: &[&Motion], generators: usize) -> Action {
        let slots = |motion: &&Motion| vec![motion.twists; motion.slots];
        let mut action = Action::new(Layout::new(motions.iter().flat_map(slots)), generators);
        let mut offset = 0;
        for motion in motions {
            for (generator, perm) in &motion.moves {
                action.add(*generator, perm, offset);
            }
            offset += motion.points();
        }
        action
    }

    /// Makes `generator` do `perm` to the points from `offset` on.
    pub fn add(&mut self, generator: usize, perm: &Perm, offset: usize) {
        for cycle in perm.cycles() {
            let points = self.cycles[generator].entry(cycle.len()).or_default();
            points.extend(cycle.iter().map(|point| point + offset as Point));
        }
    }

    pub fn generators(&self) -> usize {
        self.cycles.len()
    }

    /// A generator's cycles, each in the direction of travel.
    pub fn cycles(&self, generator: usize) -> impl Iterator<Item = &[Point]> {
        let by_length = self.cycles[generator].iter();
        by_length.flat_map(|(&length, points)| points.chunks_exact(length))
    }

    /// Moves `contents`, which has an entry for each point.
    pub fn turn<T>(&self, turn: Turn, contents: &mut [T]) {
        let mut reverse = |points: &[Point]| {
            for (&a, &b) in points.iter().zip(points.iter().rev()).take(points.len() / 2) {
                contents.swap(a.into(), b.into());
            }
        };
        for (&length, points) in &self.cycles[turn.generator] {
            let shift = turn.amount.rem_euclid(length as i32) as usize;
            // A rotation is a product of two reflections.
            for cycle in points.chunks_exact(length) {
                reverse(cycle);
                reverse(&cycle[..shift]);
                reverse(&cycle[shift..]);
            }
        }
    }

    pub fn apply<T>(&self, word: &[Turn], contents: &mut [T]) {
        for &turn in word {
            self.turn(turn, contents);
        }
    }

    pub fn perm(&self, word: &[Turn]) -> Perm {
        let mut perm = Perm::identity(self.layout.points());
        self.apply(word, &mut perm.0);
        perm
    }

    /// Each point that `generator` moves, with the point that it goes to.
    pub fn links(&self, generator: usize) -> impl Iterator<Item = (usize, usize)> {
        self.cycles(generator).flat_map(|cycle| {
            let next = cycle.iter().cycle().skip(1);
            cycle.iter().zip(next).map(|(&a, &b)| (a.into(), b.into()))
        })
    }

    /// For each generator, whether it commutes with `generator`.
    pub fn commuting_with(&self, generator: usize) -> Vec<bool> {
        let ours: Vec<_> = self.links(generator).collect();
        let perm = self.perm(&[Turn::new(generator, 1)]);
        let mut relabel = Perm::identity(self.layout.points());
        let commutes = |other| {
            // It does if relabelling by the other turns each of our links into one of ours.
            self.turn(Turn::new(other, 1), &mut relabel.0);
            let kept = |&(a, b): &_| perm.source(relabel.source(b)) == relabel.source(a);
            let all_kept = ours.iter().all(kept);
            self.turn(Turn::new(other, -1), &mut relabel.0);
            all_kept
        };
        (0..self.generators()).map(commutes).collect()
    }
}
