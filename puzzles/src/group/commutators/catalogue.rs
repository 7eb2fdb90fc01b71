//! Every 3-cycle and twist of an orbit, each as a short conjugate of a discovered one.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::discover::Seeds;
use super::effect::Effect;
use crate::group::alg::Alg;
use crate::model::algebra::{Action, Alphabet, Motion, Perm, Turn, inverse};
use crate::model::orbit::components;
use crate::watch::{Stopped, Watch};

/// The largest table: 256 pieces, or 100 with four orientations each.
const MOST_ENTRIES: usize = 1 << 24;
/// The longest seed whose cyclic shifts are tried.
const MOST_SHIFTS: usize = 40;

#[derive(Clone, Copy)]
struct Entry {
    /// Moves, counting none as cancelled between setup and seed.
    length: u16,
    /// The first move of the setup, or `SEED`.
    setup: u16,
}

const SEED: u16 = u16::MAX;
const MISSING: Entry = Entry { length: u16::MAX, setup: SEED };

pub struct Catalogue {
    pub motion: Motion,
    /// The least and the mean length of a 3-cycle.
    pub shortest: usize,
    pub mean_length: f64,
    /// Each move, with its permutation and the inverse.
    moves: Vec<(Turn, Perm, Perm)>,
    entries: Vec<Entry>,
    seeds: HashMap<Effect, Arc<Alg>>,
}

/// Effects whose conjugates are still to be entered, by length.
type Queue = BTreeMap<u16, Vec<Effect>>;

impl Catalogue {
    /// A quick test: the table must fit, and moves must take any two pieces to any two slots.
    pub fn is_possible(motion: &Motion) -> bool {
        let n = motion.slots;
        if n < 3 || Effect::table_size(motion) > MOST_ENTRIES {
            return false;
        }
        let links = motion.moves.iter().flat_map(|(_, perm)| {
            let perm = motion.on_slots(perm);
            (0..n * n).map(move |pair| (pair, perm.source(pair / n) * n + perm.source(pair % n)))
        });
        // One class holds the pairs of a slot with itself.
        components(n * n, links).into_iter().unique().count() == 2
    }

    /// The most memory that making one takes. A third of the entries wait in the queue, with slack.
    pub fn peak_bytes(motion: &Motion) -> usize {
        Effect::table_size(motion) * (size_of::<Entry>() + size_of::<Effect>() / 2)
    }

    /// The memory that it keeps.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + self.moves.len() * 2 * Perm::bytes(self.motion.points())
    }

    /// Conjugates the seeds in every way. `None` if some 3-cycle stays out of reach.
    pub fn new(
        motion: Motion,
        alphabet: &Alphabet,
        discovered: Seeds,
        watch: &Watch,
    ) -> Result<Option<Catalogue>, Stopped> {
        let action = Action::join(&[&motion], alphabet.generators.len());
        let perms = |turn: Turn| (turn, action.perm(&[turn]), action.perm(&[turn.inverse()]));
        let mut catalogue = Catalogue {
            moves: alphabet.moves().into_iter().map(perms).collect(),
            entries: vec![MISSING; Effect::table_size(&motion)],
            seeds: HashMap::default(),
            shortest: 0,
            mean_length: 0.0,
            motion,
        };
        let mut queue = Queue::new();
        for (&effect, (_, alg)) in &discovered {
            catalogue.sow(effect, alg.clone(), alphabet, &mut queue);
        }
        for (&effect, (_, alg)) in &discovered {
            watch.check()?;
            catalogue.sow_shifts(effect, alg, &action, alphabet, &mut queue);
        }
        let (cycles, total_length) = catalogue.spread(queue, watch)?;
        let Motion { slots: n, twists, .. } = catalogue.motion;
        if cycles < n * (n - 1) * (n - 2) / 3 * twists * twists {
            return Ok(None);
        }
        let points = catalogue.seeds.keys().filter_map(|effect| match effect {
            Effect::Cycle(points) => Some((catalogue.length(*effect), *points)),
            Effect::Twist { .. } => None,
        });
        let Some((shortest, points)) = points.min() else { return Ok(None) };
        catalogue.add_twists(points, alphabet, watch)?;
        catalogue.shortest = shortest;
        catalogue.mean_length = total_length as f64 / cycles as f64;
        Ok(Some(catalogue))
    }

    /// Enters a seed's conjugates by its own endings, which cancel and so cost nothing.
    fn sow_shifts(
        &mut self,
        effect: Effect,
        alg: &Arc<Alg>,
        action: &Action,
        alphabet: &Alphabet,
        queue: &mut Queue,
    ) {
        let word = alg.word(alphabet);
        let shifts = if word.len() <= MOST_SHIFTS { word.len() } else { 1 };
        for shift in 1..shifts {
            let forwards = &word[word.len() - shift..];
            let backwards = inverse(&word[..word.len() - shift]).collect_vec();
            let setup = if 2 * shift <= word.len() { forwards } else { &backwards };
            let effect = effect.conjugated(&self.motion, &action.perm(setup));
            self.sow(effect, alg.conjugated(setup, alphabet), alphabet, queue);
        }
    }

    /// Enters an alg and its inverse, if they are the shortest yet.
    fn sow(&mut self, effect: Effect, alg: Arc<Alg>, alphabet: &Alphabet, queue: &mut Queue) {
        let length = alphabet.length(&alg.word(alphabet)) as u16;
        for (effect, alg) in [(effect.inverse(&self.motion), alg.inverse()), (effect, alg)] {
            if self.improve(effect, Entry { length, setup: SEED }, queue) {
                self.seeds.insert(effect, alg);
            }
        }
    }

    fn improve(&mut self, effect: Effect, entry: Entry, queue: &mut Queue) -> bool {
        let known = &mut self.entries[effect.index(&self.motion)];
        let better = entry.length < known.length;
        if better {
            *known = entry;
            queue.entry(entry.length).or_default().push(effect);
        }
        better
    }

    /// Dijkstra's search through conjugates. Gives the number and total length of the 3-cycles.
    fn spread(&mut self, mut queue: Queue, watch: &Watch) -> Result<(usize, usize), Stopped> {
        let moves_at = (0..self.motion.points())
            .map(|point| {
                self.moves
                    .iter()
                    .positions(|(_, perm, _)| perm.source(point) != point)
                    .collect_vec()
            })
            .collect_vec();
        let (mut cycles, mut total_length) = (0, 0);
        while let Some((length, effects)) = queue.pop_first() {
            for effect in effects {
                if self.length(effect) < length.into() {
                    continue;
                }
                watch.check()?;
                if let Effect::Cycle(_) = effect {
                    cycles += 1;
                    total_length += usize::from(length);
                }
                for &setup in effect.links(&self.motion).flat_map(|(from, _)| &moves_at[from]) {
                    let conjugate = effect.conjugated(&self.motion, &self.moves[setup].1);
                    self.improve(
                        conjugate,
                        Entry { length: length.saturating_add(2), setup: setup as u16 },
                        &mut queue,
                    );
                }
            }
        }
        Ok((cycles, total_length))
    }

    /// Makes sure of every twist: a 3-cycle, undone with one piece turned, twists two pieces.
    fn add_twists(
        &mut self,
        [a, b, c]: [usize; 3],
        alphabet: &Alphabet,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        let mut queue = Queue::new();
        let twists = self.motion.twists;
        for by in 1..twists {
            let [there, back] = [[a, b, c], [a, self.motion.twisted(c, by), b]].map(Effect::Cycle);
            let alg = Alg::Product(self.alg(there, alphabet), self.alg(back, alphabet));
            let effect = Effect::twist(&self.motion, [c / twists, b / twists], by);
            self.sow(effect, Arc::new(alg), alphabet, &mut queue);
        }
        self.spread(queue, watch).map(drop)
    }

    /// The effects that need no setup, shortest first.
    pub fn basic_effects(&self) -> Vec<Effect> {
        let is_basic = |(effect, alg): &(&Effect, &Arc<Alg>)| {
            self.entries[effect.index(&self.motion)].setup == SEED
                && !matches!(***alg, Alg::Conjugate(..))
        };
        let basic = self.seeds.iter().filter(is_basic).map(|(&effect, _)| effect);
        basic.sorted_by_key(|&effect| (self.length(effect), effect)).collect()
    }

    /// The most moves that an effect takes.
    pub fn length(&self, effect: Effect) -> usize {
        self.entries[effect.index(&self.motion)].length.into()
    }

    pub fn alg(&self, mut effect: Effect, alphabet: &Alphabet) -> Arc<Alg> {
        let mut setup = Vec::new();
        loop {
            let entry = self.entries[effect.index(&self.motion)];
            if entry.setup == SEED {
                return self.seeds[&effect].conjugated(&setup, alphabet);
            }
            let (turn, _, undo) = &self.moves[usize::from(entry.setup)];
            setup.push(*turn);
            effect = effect.conjugated(&self.motion, undo);
        }
    }
}
