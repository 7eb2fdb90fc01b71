//! Finds faults in a module that shows only `done_o`, by solving scrambles on it.
//!
//! Random moves almost never solve a puzzle, so such a module's wrong move stays hidden from most
//! searches. These make sequences that must lead back to the start, and so raise `done_o`.

use std::collections::hash_map::{Entry, HashMap};
use std::iter;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use permafrost_puzzles::lights::Elimination;
use permafrost_puzzles::watch::Watch;

use super::enumeration::actions;
use super::miter::{Miter, Ports, Run, Scope};
use crate::formal::formula::{Formula, Literal, constant};
use crate::formal::netlist::Netlist;

/// The cube has 12,224 states within five moves, and so round trips of up to twelve are tried.
const STATES: usize = 13_000;
/// No pair of the 3x3x3's turns needs more repeats than 105.
const REPEATS: usize = 128;
/// Every combination of this many cancelling sets is tried.
const SETS: usize = 8;

/// Moves, each by its place in [`Machines::actions`].
type Moves = Vec<usize>;

/// The first round trip that goes wrong. It need not be the shortest fault.
pub fn search(miter: &Miter, watch: &Watch) -> Option<Run> {
    let start = miter.after_reset(&mut Formula::default(), &miter.idle());
    let machines = Machines {
        actions: actions(miter, Scope::Moves),
        start: start.iter().map(|&bit| bit == Literal::TRUE).collect(),
        ours: miter.reference_flip_flops(),
        watch,
    };
    let moves = (machines.cancelling_sets())
        .or_else(|| machines.other_ways_back())
        .or_else(|| machines.repeated_pairs())?;
    let choices = moves.iter().map(|&action| machines.actions[action].0.clone());
    Some(Run(iter::once(miter.idle()).chain(choices).collect()))
}

/// The miter, for one state at a time.
struct Machines<'a> {
    actions: Vec<(Ports, Netlist)>,
    start: Vec<bool>,
    /// How many of a state's first bits are our machine's.
    ours: usize,
    watch: &'a Watch,
}

impl Machines<'_> {
    /// The next state, and whether the outputs differ in this one.
    fn step(&self, state: &[bool], action: usize) -> (Vec<bool>, bool) {
        let lanes = Vec::from_iter(state.iter().map(|&bit| u64::from(bit)));
        let (next, differs) = self.actions[action].1.simulate(&lanes, &mut Vec::new());
        (next.iter().map(|lanes| lanes & 1 == 1).collect(), differs & 1 == 1)
    }

    /// Makes `moves` from `state`, and gives those up to the first cycle whose outputs differ.
    fn fault(&self, state: &[bool], moves: impl IntoIterator<Item = usize>) -> Option<Moves> {
        let (mut state, mut made) = (state.to_vec(), Vec::new());
        // One more move gives the cycle in which the outputs are read.
        for action in moves.into_iter().chain([0]) {
            let differs;
            (state, differs) = self.step(&state, action);
            made.push(action);
            if differs {
                return Some(made);
            }
        }
        None
    }

    /// Where two short sequences lead to one state, the first and then the inverse of the second.
    /// That reaches twice as deep as a search of the same size.
    fn other_ways_back(&self) -> Option<Moves> {
        let (all, ours) = (0..self.actions.len(), self.ours);
        let inverse = |action: usize| {
            let (moved, _) = self.step(&self.start, action);
            all.clone().find(|&back| self.step(&moved, back).0[..ours] == self.start[..ours])
        };
        let inverses = Vec::from_iter(all.clone().map(|action| inverse(action).unwrap_or(0)));

        let mut known = HashMap::from([(self.start[..ours].to_vec(), 0)]);
        let mut queue = vec![(self.start.clone(), Moves::new())];
        for at in 0..STATES {
            self.watch.check().ok()?;
            let (state, path) = queue.get(at)?.clone();
            for action in all.clone() {
                let (state, path) = (self.step(&state, action).0, [&path[..], &[action]].concat());
                match known.entry(state[..ours].to_vec()) {
                    Entry::Occupied(place) if queue[*place.get()].0 != state => {
                        let back = queue[*place.get()].1.iter().rev().map(|&made| inverses[made]);
                        if let Some(rest) = self.fault(&state, back) {
                            return Some([path, rest].concat());
                        }
                    }
                    Entry::Vacant(place) if queue.len() < STATES => {
                        place.insert(queue.len());
                        queue.push((state, path));
                    }
                    _ => {}
                }
            }
        }
        None
    }

    /// Two moves over and over. In a large puzzle, few short sequences meet.
    fn repeated_pairs(&self) -> Option<Moves> {
        let pairs = (0..self.actions.len()).tuple_combinations();
        let mut pairs = pairs.take_while(|_| self.watch.check().is_ok());
        pairs.find_map(|(a, b)| self.fault(&self.start, [a, b].repeat(REPEATS)))
    }

    /// Sets of moves whose toggles cancel in either machine, as Lights Out's presses can. Gaussian
    /// elimination finds them however long they are.
    fn cancelling_sets(&self) -> Option<Moves> {
        let moved = Vec::from_iter((0..self.actions.len()).map(|it| self.step(&self.start, it).0));
        let null_space = |machine: Range<usize>| {
            let toggled = |state: &Vec<bool>| -> FixedBitSet {
                machine.clone().filter(|&bit| state[bit] != self.start[bit]).collect()
            };
            Elimination::of(moved.iter().map(toggled).collect()).null_space
        };
        let sets = [0..self.ours, self.ours..self.start.len()].into_iter().flat_map(null_space);
        let combined = sets.take(SETS).powerset();
        let combined = combined.filter_map(|sets| sets.into_iter().reduce(|a, b| &a ^ &b));
        combined.filter_map(|set| self.fault(&self.start, set.ones())).min_by_key(Vec::len)
    }
}

/// Tries whether `run` has led the module astray, by undoing its moves. The fault may lie in what
/// the last cycle does, so each code is tried there. Gives the shortest run that shows a fault.
pub fn undone(miter: &Miter, scope: Scope, Run(mut choices): Run) -> Option<Run> {
    let (last, ours) = (choices.pop()?, miter.reference_flip_flops());
    let start = miter.after_reset(&mut Formula::default(), choices.first()?);
    let codes = 0..1 << last["cmd_i"].len();
    let inverse = |choice: &Ports| {
        let moved = miter.after(scope, &start, choice);
        let others = codes.clone().map(|code| miter.with_code(code));
        let mut ways = iter::once(choice.clone()).chain(others);
        ways.find(|back| miter.after(scope, &moved, back)[..ours] == start[..ours])
    };
    let way_back = Vec::from_iter(choices[1..].iter().rev().map_while(inverse));
    let there_and_back = codes.clone().filter_map(|code| {
        let mut there = last.clone();
        there.insert("cmd_i", constant(code, last["cmd_i"].len()));
        inverse(&there).map(|back| vec![there, back])
    });
    let runs = there_and_back.chain([Vec::new()]).filter_map(|middle| {
        let mut choices = [&choices[..], &middle, &way_back, &[miter.idle()]].concat();
        let mut state = start.clone();
        let faulty = choices[1..].iter().position(|choice| {
            let cycle = miter.clock(&mut Formula::default(), scope, &state, choice);
            state = cycle.next;
            cycle.differs == Literal::TRUE
        })?;
        choices.truncate(faulty + 2);
        Some(Run(choices))
    });
    runs.min_by_key(Run::clocks)
}
