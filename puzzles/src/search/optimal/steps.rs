//! The moves that a search tries, and which sequences of them are worth trying.

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::model::algebra::Turn;
use crate::model::{Generator, Mechanism, Metric};
use crate::search::move_order::MoveOrder;

/// More sequences than this are not worth counting.
const COUNTLESS: f64 = 1e30;
const MOST_COUNTED_LENGTH: usize = 64;
/// With more steps than this, lists of followers would take megabytes, and only their sets are kept.
const MOST_LISTED: usize = 1024;

/// Some of a mechanism's moves, numbered anew. Each counts as one move in the metric.
pub struct Steps {
    /// Each step's index among the mechanism's moves.
    pub moves: Vec<usize>,
    turns: Vec<Turn>,
    generators: Vec<Generator>,
    /// By generator.
    commute: Vec<Vec<bool>>,
    metric: Metric,
    has_illegal_states: bool,
    /// The steps that may come next. A generator's steps often share theirs, which saves memory.
    followers: Vec<Followers>,
    /// For each step, and lastly for the start, its place in `followers`.
    row_of: Vec<usize>,
    /// How many sequences there are of each length, up to more than can be tried.
    sequences: Vec<f64>,
    /// About how many steps may follow one.
    pub branching: f64,
}

struct Followers {
    set: FixedBitSet,
    /// The same in order, unless they are too many to list.
    list: Option<Vec<u16>>,
}

/// Only turns of one generator merge here, so that a list of solutions has both `A B` and a `C`
/// that does the same.
impl MoveOrder for Steps {
    fn merge(&self, last: usize, next: usize) -> bool {
        let (last, next) = (self.turns[last], self.turns[next]);
        last.generator == next.generator
            && self.is_one_move(last.generator, last.amount + next.amount)
    }

    fn commute(&self, last: usize, next: usize) -> bool {
        self.commute[self.turns[last].generator][self.turns[next].generator]
    }

    fn has_illegal_states(&self) -> bool {
        self.has_illegal_states
    }
}

impl Steps {
    pub fn new(mechanism: &Mechanism, moves: Vec<usize>, metric: Metric) -> Steps {
        let mut steps = Steps {
            turns: moves.iter().map(|&index| mechanism.moves[index].turn()).collect(),
            moves,
            generators: mechanism.generators.clone(),
            commute: mechanism.commute.clone(),
            metric,
            has_illegal_states: mechanism.has_illegal_states,
            followers: Vec::new(),
            row_of: Vec::new(),
            sequences: Vec::new(),
            branching: 1.0,
        };
        steps.find_followers();
        steps.count_sequences();
        steps.branching = (steps.sequences(4) / steps.sequences(2)).sqrt().max(1.0);
        steps
    }

    /// Whether a generator's `amount` is one step, or nothing.
    fn is_one_move(&self, generator: usize, amount: i32) -> bool {
        let generator = &self.generators[generator];
        let amount = generator.reduce(amount);
        amount == 0 || generator.is_step(amount, self.metric)
    }

    /// Whether these steps of one generator are the way to turn it by their sum. Under illegal
    /// states every way counts, unless a part of it could be one step.
    fn is_direct(&self, run: &[usize]) -> bool {
        let index = self.turns[run[0]].generator;
        let (generator, amounts) =
            (&self.generators[index], run.iter().map(|&s| self.turns[s].amount));
        if !self.has_illegal_states {
            return amounts.clone().eq(generator.route(amounts.sum(), self.metric));
        }
        let jumps = generator.amounts().chain([0]).filter(|&n| self.is_one_move(index, n));
        let (jumps, mut passed, mut here) = (jumps.collect_vec(), HashSet::default(), 0);
        amounts.into_iter().all(|amount| {
            let next = generator.reduce(here + amount);
            let has_shortcut =
                jumps.iter().any(|jump| passed.contains(&generator.reduce(next - jump)));
            passed.insert(std::mem::replace(&mut here, next));
            !has_shortcut
        })
    }

    fn find_followers(&mut self) {
        let count = self.moves.len();
        let row = |steps: &mut dyn Iterator<Item = usize>| {
            let mut set = FixedBitSet::with_capacity(count);
            set.extend(steps);
            let is_listed = count <= MOST_LISTED || set.is_full();
            Followers { list: is_listed.then(|| set.ones().map(|step| step as u16).collect()), set }
        };
        let (mut followers, mut row_of, mut rows) = (Vec::new(), Vec::new(), HashMap::default());
        let by_generator = (0..count).into_group_map_by(|&step| self.turns[step].generator);
        for last in 0..count {
            let generator = self.turns[last].generator;
            let continues =
                |&next: &usize| self.may_follow(last, next) && self.is_direct(&[last, next]);
            let own = by_generator[&generator].iter().copied().filter(continues).collect_vec();
            row_of.push(*rows.entry((generator, own)).or_insert_with_key(|(_, own)| {
                let others = (0..count).filter(|&next| self.turns[next].generator != generator);
                let others = others.filter(|&next| self.may_follow(last, next));
                followers.push(row(&mut others.chain(own.iter().copied())));
                followers.len() - 1
            }));
        }
        row_of.push(followers.len());
        followers.push(row(&mut (0..count)));
        (self.followers, self.row_of) = (followers, row_of);
    }

    fn count_sequences(&mut self) {
        let mut by_row = vec![1.0; self.followers.len()];
        while let Some(&count) = by_row.last() {
            self.sequences.push(count);
            if count > COUNTLESS || self.sequences.len() == MOST_COUNTED_LENGTH {
                break;
            }
            let after = |step: usize| by_row[self.row_of[step]];
            by_row = self.followers.iter().map(|row| row.set.ones().map(after).sum()).collect();
        }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let listed = self.followers.iter().flat_map(|row| &row.list).map(|it| size_of_val(&it[..]));
        self.followers.len() * self.moves.len() / 8 + listed.sum::<usize>()
    }

    /// Stands for the last step where there is none.
    pub fn none(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    pub fn follows(&self, last: usize, step: usize) -> bool {
        self.followers[self.row_of[last]].set.contains(step)
    }

    /// The steps to try after `last`. With very many steps these are all, so ask [`Steps::follows`] too.
    #[inline]
    pub fn after(&self, last: usize) -> &[u16] {
        let list = |last: usize| self.followers[self.row_of[last]].list.as_deref();
        list(last).or_else(|| list(self.none())).unwrap_or_default()
    }

    /// About how many sequences there are of this length.
    pub fn sequences(&self, length: usize) -> f64 {
        self.sequences[length.min(self.sequences.len() - 1)]
    }

    /// Whether a path is the one that stands for all its reorderings, and makes no detour within
    /// one generator. [`Steps::follows`] looks only at neighbours.
    pub fn is_canonical(&self, path: &[usize]) -> bool {
        let generator = |step: &usize| self.turns[*step].generator;
        let runs = path.chunk_by(|a, b| generator(a) == generator(b)).collect_vec();
        runs.iter().enumerate().all(|(place, run)| {
            let earlier = runs[..place].iter().rev().map(|run| run[0]);
            let mut passed = earlier.take_while(|&other| self.commute(other, run[0]));
            (run.len() == 1 || self.is_direct(run))
                && passed.all(|other| generator(&other) < generator(&run[0]))
        })
    }

    /// Whether a turn of `generator` could be moved to either end of a path.
    pub fn is_at_an_end(&self, generator: usize, path: &[usize]) -> bool {
        let generators = path.iter().map(|&step| self.turns[step].generator);
        let blocks = |&other: &usize| other == generator || !self.commute[generator][other];
        [generators.clone().find(blocks), generators.rev().find(blocks)].contains(&Some(generator))
    }
}
