//! Chooses a puzzle's tables, by trying layouts on the reference model.

use std::array::from_fn;

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bank::{FURTHEST, Layers, WORD_BITS};
use super::{BANKS, Bank, Expectation, Limits, Outcome, Plan, ReferenceModel, SearchSpace, View};
use crate::search::Space;
use crate::watch::{Stopped, Watch};

/// A distance is worth recording while the nearer states are at most this many to an entry.
const LOAD: usize = 2;
/// The sizes of view that are tried, in states for each bit of a bank.
const VIEW_SIZES: [f64; 3] = [1.2, 5.0, 20.0];
const ENTRY_BITS: [usize; 3] = [4, 2, 1];
/// A view's size is estimated from collisions among so many random states, this many moves apart.
const SAMPLES: usize = 12_000;
const STRIDE: usize = 40;
/// The most states that a layout is tried on, and the nodes for each and for all.
const TRIALS: usize = 200;
const TRIAL_NODES: u32 = 50_000;
const ALL_TRIALS_NODES: u64 = 600_000;
/// The nodes spent on the expected cost: more than a second of any board's time.
const ESTIMATE_NODES: u64 = 50_000_000;
/// The bits of a solution that the engine carries with each node, at most.
const PATH_BITS: usize = 160;
/// No search is expected to go on for more nodes than two to this power.
const HOPELESS_BITS: f64 = 40.0;

type Layout = [Bank; BANKS];

struct Chooser<'a> {
    space: &'a SearchSpace,
    words: usize,
    watch: &'a Watch,
    samples: Vec<u128>,
    /// The layers of each view tried so far. The first view is the whole puzzle.
    views: Vec<Layers>,
}

impl Plan {
    /// The quickest tables found for banks of `words` words, a power of two. The same search space and
    /// size always give the same plan.
    pub fn choose(space: &SearchSpace, words: usize, watch: &Watch) -> Result<Plan, Stopped> {
        let task = watch.task("choosing the tables");
        let samples = random_states(space);
        let mut chooser = Chooser { space, words, watch, samples, views: Vec::new() };
        let mut families = vec![[chooser.study(space.whole())?; BANKS]];
        let steps = VIEW_SIZES.len() * BANKS;
        for (round, size) in VIEW_SIZES.into_iter().enumerate() {
            let mut family = [0; BANKS];
            for (bank, view) in family.iter_mut().enumerate() {
                task.progress((round * BANKS + bank) as u64, steps as u64);
                *view = chooser.study(chooser.grow(bank, size * (words * WORD_BITS) as f64))?;
            }
            families.push(family);
        }
        task.step("trying the tables");
        let (banks, deepest) = (chooser.best(&families)?, chooser.deepest());
        let expected = chooser.estimate(&ReferenceModel::new(space, banks.each_ref(), deepest))?;
        Ok(Plan { banks, deepest, expected })
    }
}

impl Chooser<'_> {
    /// The view's index in `views`. A new view is searched breadth first and added.
    fn study(&mut self, view: View) -> Result<usize, Stopped> {
        if let Some(known) = self.views.iter().position(|layers| layers.view == view) {
            return Ok(known);
        }
        let limit = LOAD * self.words * WORD_BITS;
        self.views.push(Layers::new(self.space, view, limit, self.watch)?);
        Ok(self.views.len() - 1)
    }

    /// Follows each kind of piece that keeps the view within `size` states. Every bank starts
    /// from another kind.
    fn grow(&self, bank: usize, size: f64) -> View {
        let (packing, mut kinds) = (self.space.packing(), self.space.kinds());
        let start = bank * kinds.len() / BANKS;
        kinds.rotate_left(start);
        let mut followed = Vec::new();
        for kind in kinds {
            followed.push(kind);
            let seen = View::of(packing, &followed).map(packing);
            let states = self.samples.iter().map(|&state| seen.of(state)).sorted_unstable();
            let alike: usize = states.dedup_with_count().map(|(n, _)| n * (n - 1)).sum();
            if followed.len() > 1 && (alike as f64) * size < (SAMPLES * SAMPLES) as f64 {
                followed.pop();
            }
        }
        View::of(packing, &followed)
    }

    /// The greatest distance that a table of this view should tell, with entries so wide.
    fn reach(&self, view: usize, entry_bits: usize) -> usize {
        self.views[view].reach(LOAD * self.words * WORD_BITS / entry_bits)
    }

    /// An entry's width and the greatest distance, for each table of this view that is tried.
    fn shapes(&self, view: usize) -> impl Iterator<Item = (usize, usize)> {
        let furthest = ENTRY_BITS.map(|bits| (bits, self.reach(view, bits)));
        // In a deep puzzle, the widest entries do not span all distances.
        let (bits, top) = furthest[0];
        let span = (1 << bits) - 1;
        let nearer = (span..top).step_by(span).map(move |top| (bits, top));
        furthest.into_iter().chain([(2, self.reach(view, 2).saturating_sub(1))]).chain(nearer)
    }

    fn bank(&self, bank: usize, view: usize, (entry_bits, top): (usize, usize)) -> Bank {
        Bank::fill(self.space.packing(), &self.views[view], (self.words, entry_bits, top), bank)
    }

    /// Tries each family of views whole, and then changes one bank at a time.
    fn best(&self, families: &[[usize; BANKS]]) -> Result<Layout, Stopped> {
        let uniform = |(family, bits): (&[usize; BANKS], usize)| -> Layout {
            from_fn(|bank| self.bank(bank, family[bank], (bits, self.reach(family[bank], bits))))
        };
        let mut best = uniform((&families[0], ENTRY_BITS[0]));
        let (trials, mut least) = self.trials(&best);
        for layout in families.iter().unique().cartesian_product(ENTRY_BITS).map(uniform) {
            self.watch.check()?;
            if let Some(cycles) = self.cost(layout.each_ref(), &trials, least) {
                (best, least) = (layout, cycles);
            }
        }

        let (trials, mut least) = self.trials(&best);
        for bank in 0..BANKS {
            let views = families.iter().map(|family| family[bank]).unique();
            for (view, shape) in views.flat_map(|view| self.shapes(view).map(move |s| (view, s))) {
                self.watch.check()?;
                let (other, mut layout) = (self.bank(bank, view, shape), best.each_ref());
                layout[bank] = &other;
                if let Some(cycles) = self.cost(layout, &trials, least) {
                    (best[bank], least) = (other, cycles);
                }
            }
        }
        Ok(best)
    }

    /// States far apart in the random walk.
    fn strangers(&self) -> impl Iterator<Item = u128> {
        self.samples.iter().rev().copied().step_by(SAMPLES / TRIALS)
    }

    /// States, each with a length to which `layout` searches it cheaply, and the cycles for all.
    fn trials(&self, layout: &Layout) -> (Vec<(u128, u8)>, u64) {
        let reference = ReferenceModel::new(self.space, layout.each_ref(), FURTHEST);
        let (mut trials, mut cycles) = (Vec::new(), 0);
        for state in self.strangers() {
            let run = reference.solve(state, Limits { nodes: TRIAL_NODES, ..Limits::NONE });
            let is_solved = matches!(run.outcome, Outcome::Solved(_));
            let longest = (run.bound - usize::from(!is_solved)) as u8;
            cycles += reference.solve(state, Limits { longest, ..Limits::NONE }).cycles;
            trials.push((state, longest));
            if cycles > ALL_TRIALS_NODES {
                break;
            }
        }
        (trials, cycles)
    }

    /// The cycles that the trials take, if fewer than `least`.
    fn cost(&self, layout: [&Bank; BANKS], trials: &[(u128, u8)], least: u64) -> Option<u64> {
        let reference = ReferenceModel::new(self.space, layout, FURTHEST);
        trials.iter().try_fold(0, |cycles, &(state, longest)| {
            let run = reference.solve(state, Limits { longest, nodes: (least - cycles) as u32 });
            Some(cycles + run.cycles)
                .filter(|&all| all < least && run.outcome != Outcome::OutOfRoom)
        })
    }

    fn estimate(&self, reference: &ReferenceModel) -> Result<Expectation, Stopped> {
        let (mut nodes, mut cycles, mut solved) = (0, 0, 0);
        for state in self.strangers() {
            self.watch.check()?;
            let run = reference
                .solve(state, Limits { nodes: (ESTIMATE_NODES - nodes) as u32, ..Limits::NONE });
            solved += u64::from(matches!(run.outcome, Outcome::Solved(_)));
            (nodes, cycles) = (nodes + run.nodes, cycles + run.cycles);
            // With more solves finished, fewer nodes are needed for a fair mean.
            if nodes * solved.clamp(1, 5) >= ESTIMATE_NODES {
                break;
            }
        }
        let runs = solved.max(1);
        Ok(Expectation { nodes: nodes / runs, cycles: cycles / runs, is_floor: solved == 0 })
    }

    /// The greatest distance if that is known, and otherwise a generous guess at it.
    fn deepest(&self) -> usize {
        let (packing, whole) = (self.space.packing(), &self.views[0]);
        let radius = whole.states.len() - 1;
        let known = (whole.states.iter().map(Vec::len).sum::<usize>() as f64).log2();
        let bits = (packing.bits() as f64).min(self.arrangement_bits()).min(known + HOPELESS_BITS);
        let guess = (1.25 * radius as f64 * bits / known).ceil() as usize + 1;
        let room = FURTHEST.min(PATH_BITS / packing.code_bits());
        if whole.is_complete { radius } else { guess }.clamp(1, room)
    }

    /// The logarithm of the number of ways to put the searched pieces in their orbits.
    fn arrangement_bits(&self) -> f64 {
        let packing = self.space.packing();
        let goal = packing.unpack(packing.goals()[0]).expect("the goal is made of pieces");
        let orders = |count: usize| (1..=count).map(|n| (n as f64).log2()).sum::<f64>();
        let of_kind = |(orbit, kind): (usize, usize)| {
            let shape = &packing.orbits()[orbit];
            let alike = goal[shape.slots.clone()].iter().filter(|p| usize::from(p.kind) == kind);
            let (count, period) = (alike.count(), shape.periods[kind] as f64);
            let places = if kind == 0 { orders(shape.slots.len()) } else { 0.0 };
            places - orders(count) + count as f64 * period.log2()
        };
        self.space.kinds().into_iter().map(of_kind).sum()
    }
}

/// States along one seeded random walk. It often stands still, so no parity is favoured.
fn random_states(space: &SearchSpace) -> Vec<u128> {
    let packed = space.whole().space(space.packing(), space.followers(0));
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut state = space.packing().goals()[0].low() & space.mask();
    let stride = |_| {
        for _ in 0..STRIDE {
            let step = rng.random_range(0..=packed.moves() as u32) as usize;
            if step < packed.moves() {
                state = packed.after(&state, step).unwrap_or(state);
            }
        }
        state
    };
    (0..SAMPLES).map(stride).collect()
}
