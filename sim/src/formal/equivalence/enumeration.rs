//! Breadth-first search through every state that the two machines reach together.
//!
//! It assumes nothing of how a module encodes its state, and it finds a fault in one state among
//! millions. Each gate is simulated for 64 states at once.

use std::collections::HashSet;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::hash_table::{Entry, HashTable};
use permafrost_puzzles::watch::Watch;

use super::miter::{Miter, Ports, Run, Scope};
use super::strategy::Finding;
use crate::formal::formula::{Formula, Literal, constant};
use crate::formal::netlist::Netlist;

const LANES: usize = u64::BITS as usize;
/// The bytes that a state takes besides its bits: its parent, and its share of the hash table.
const OVERHEAD: usize = 18;

/// Searches for a fault in fewer than `clocks`, until the states fill `memory` bytes or `watch`
/// stops it.
pub fn search(
    miter: &Miter,
    scope: Scope,
    (clocks, memory): (usize, usize),
    watch: &Watch,
) -> Finding {
    // There are too many states to load, and too many sizes of Lights Out.
    if scope == Scope::Loads || miter.module.has("mode_i") {
        return Finding::default();
    }
    let actions = actions(miter, scope);
    let formula = &mut Formula::default();
    let any_start = miter.with_unknowns(formula, miter.idle());
    // What the module leaves undefined is taken as 0. A fault is then still real, but its absence
    // shows nothing.
    let is_exact = miter.after_reset(formula, &any_start).iter().all(|bit| bit.is_constant())
        && actions.iter().all(|(_, netlist)| !netlist.reads_inputs());
    let bounded = |cycles: usize| Finding { clean: if is_exact { cycles } else { 0 }, run: None };

    let start = miter.after_reset(formula, &miter.idle());
    let mut visited = Visited::new(&start);
    let (mut done, mut depth, mut nodes) = (0, 0, Vec::new());
    while done < visited.len() {
        let (level_end, mut is_last) = (visited.len(), depth + 1 >= clocks);
        for first in (done..level_end).step_by(LANES) {
            if watch.check().is_err() {
                return bounded(depth);
            }
            let count = LANES.min(level_end - first);
            let (state, lanes) = (visited.slices(first, count), u64::MAX >> (LANES - count));
            for (action, (_, netlist)) in actions.iter().enumerate() {
                let (next, faulty) = netlist.simulate(&state[..start.len()], &mut nodes);
                if faulty & lanes != 0 {
                    let path = visited.path(first + faulty.trailing_zeros() as usize, action);
                    let choices = path.into_iter().map(|action| actions[action].0.clone());
                    let run = Run([miter.idle()].into_iter().chain(choices).collect());
                    return Finding { run: Some(run), ..bounded(depth) };
                }
                is_last |= visited.bytes() > memory;
                if !is_last {
                    let changed = next.iter().zip(&state).fold(0, |lanes, (a, b)| lanes | a ^ b);
                    visited.add(next, changed & lanes, (first, action));
                }
            }
        }
        if is_last {
            return bounded(depth + 1);
        }
        (done, depth) = (level_end, depth + 1);
    }
    bounded(Finding::PROVED)
}

/// Each choice of inputs, with the miter for just that choice: most of its gates fold away.
pub fn actions(miter: &Miter, scope: Scope) -> Vec<(Ports, Netlist)> {
    let (width, mut seen) = (miter.idle()["cmd_i"].len(), HashSet::new());
    let mut action = |number: usize| {
        let (formula, mut choice) = (&mut Formula::default(), miter.with_code(number));
        choice.insert("rst_i", constant(number >> width, 1));
        let open = miter.with_unknowns(formula, choice.clone());
        let unknown = Vec::from_iter(open.values().flatten().copied().filter(|b| !b.is_constant()));
        let state = miter.any_state(formula);
        let cycle = miter.clock(formula, scope, &state, &open);
        seen.insert([cycle.inputs["rst_i"].clone(), cycle.inputs["cmd_i"].clone()]).then(|| {
            let output = [("differs", vec![cycle.differs])];
            (choice, Netlist::from_formula(formula, &unknown, (&state, &cycle.next), &output))
        })
    };
    (0..1 << (width + usize::from(scope == Scope::Resets))).filter_map(&mut action).collect()
}

/// The states found so far, in the order in which they were found.
struct Visited {
    /// The 64-bit words in a state.
    words: usize,
    states: Vec<u64>,
    /// For each state, the one that it was reached from and the action that led here.
    parents: Vec<(u32, u16)>,
    table: HashTable<u32>,
    hasher: FixedState,
}

impl Visited {
    fn new(start: &[Literal]) -> Visited {
        let mut visited = Visited {
            words: start.len().div_ceil(LANES),
            states: Vec::new(),
            parents: Vec::new(),
            table: HashTable::new(),
            hasher: FixedState::default(),
        };
        visited.add(start.iter().map(|&bit| u64::from(bit == Literal::TRUE)).collect(), 1, (0, 0));
        visited
    }

    fn len(&self) -> usize {
        self.parents.len()
    }

    fn bytes(&self) -> usize {
        self.len() * (self.words * size_of::<u64>() + OVERHEAD)
    }

    /// A word for each flip-flop, with a bit for each of `count` states from `first`.
    fn slices(&self, first: usize, count: usize) -> Vec<u64> {
        let mut slices = vec![0; self.words * LANES];
        for (word, block) in slices.chunks_mut(LANES).enumerate() {
            (0..count)
                .for_each(|lane| block[lane] = self.states[(first + lane) * self.words + word]);
            transpose(block);
        }
        slices
    }

    /// Adds the new states among these `lanes` of `slices`, which `action` made from those at `first`.
    fn add(&mut self, mut slices: Vec<u64>, lanes: u64, (first, action): (usize, usize)) {
        if lanes == 0 {
            return;
        }
        let Visited { words, states, parents, table, hasher } = self;
        slices.resize(*words * LANES, 0);
        slices.chunks_mut(LANES).for_each(transpose);
        let mut state = vec![0; *words];
        for lane in (0..LANES).filter(|lane| lanes >> lane & 1 == 1) {
            state
                .iter_mut()
                .enumerate()
                .for_each(|(word, bits)| *bits = slices[word * LANES + lane]);
            let stored = |&index: &u32| &states[index as usize * *words..][..*words];
            let (hash, rehash) =
                (hasher.hash_one(&state[..]), |i: &u32| hasher.hash_one(stored(i)));
            if let Entry::Vacant(place) = table.entry(hash, |i| stored(i) == state, rehash) {
                place.insert(parents.len() as u32);
                parents.push(((first + lane) as u32, action as u16));
                states.extend(&state);
            }
        }
    }

    /// The actions that lead to a state, and then `last`.
    fn path(&self, mut state: usize, last: usize) -> Vec<usize> {
        let mut path = vec![last];
        while state != 0 {
            let (parent, action) = self.parents[state];
            path.push(action.into());
            state = parent as usize;
        }
        path.reverse();
        path
    }
}

/// Transposes a 64 by 64 matrix of bits, by swapping ever smaller blocks across its diagonal.
fn transpose(rows: &mut [u64]) {
    let (mut size, mut mask) = (LANES / 2, u64::from(u32::MAX));
    while size > 0 {
        for pair in rows.chunks_exact_mut(2 * size) {
            let (upper, lower) = pair.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> size ^ *lower) & mask;
                *upper ^= swapped << size;
                *lower ^= swapped;
            }
        }
        size /= 2;
        mask ^= mask << size;
    }
}
