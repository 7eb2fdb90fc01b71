//! Finds faults in a module that shows only `done_o`, by solving scrambles on it.
//!
//! Random moves almost never solve a puzzle, so such a module's wrong move stays hidden from most
//! searches. But where two short sequences lead to one state, the first followed by the inverse of
//! the second must raise `done_o`. That reaches twice as deep as a search of the same size.

use std::collections::hash_map::{Entry, HashMap};

use permafrost_puzzles::watch::Watch;

use super::enumeration::actions;
use super::miter::{Miter, Ports, Run, Scope};
use crate::formal::formula::{Formula, Literal, constant};

/// The cube has 12,224 states within five moves, and so round trips of up to twelve are tried.
const STATES: usize = 13_000;

/// The first round trip that goes wrong. It need not be the shortest fault.
pub fn search(miter: &Miter, watch: &Watch) -> Option<Run> {
    let (actions, ours) = (actions(miter, Scope::Moves), miter.reference_flip_flops());
    let mut nodes = Vec::new();
    let mut step = |state: &[bool], action: usize| -> (Vec<bool>, bool) {
        let lanes = Vec::from_iter(state.iter().map(|&bit| u64::from(bit)));
        let (next, differs) = actions[action].1.simulate(&lanes, &mut nodes);
        (next.iter().map(|lanes| lanes & 1 == 1).collect(), differs & 1 == 1)
    };
    let start = miter.after_reset(&mut Formula::default(), &miter.idle());
    let start = Vec::from_iter(start.iter().map(|&bit| bit == Literal::TRUE));
    let inverse = |action: usize| {
        let (moved, _) = step(&start, action);
        (0..actions.len()).find(|&back| step(&moved, back).0[..ours] == start[..ours])
    };
    let inverses: Vec<usize> = (0..actions.len()).map(inverse).map(|it| it.unwrap_or(0)).collect();

    let mut known = HashMap::from([(start[..ours].to_vec(), 0)]);
    let mut queue = vec![(start, Vec::new())];
    for at in 0..STATES {
        watch.check().ok()?;
        let (state, path): (Vec<bool>, Vec<usize>) = queue.get(at)?.clone();
        for action in 0..actions.len() {
            let ((mut state, _), mut path) =
                (step(&state, action), [&path[..], &[action]].concat());
            let (earlier, way) = match known.entry(state[..ours].to_vec()) {
                Entry::Occupied(place) => &queue[*place.get()],
                Entry::Vacant(place) if queue.len() < STATES => {
                    place.insert(queue.len());
                    queue.push((state, path));
                    continue;
                }
                Entry::Vacant(_) => continue,
            };
            if *earlier == state {
                continue;
            }
            // One more move gives the cycle in which the outputs are read.
            for back in way.iter().rev().map(|&action| inverses[action]).chain([0]) {
                let differs;
                (state, differs) = step(&state, back);
                path.push(back);
                if differs {
                    let choices = path.iter().map(|&action| actions[action].0.clone());
                    return Some(Run([miter.idle()].into_iter().chain(choices).collect()));
                }
            }
        }
    }
    None
}

/// Tries whether `run` has led the module astray, by undoing its moves. The fault may lie in what
/// the last cycle does, so each code is tried there. Gives the shortest run that shows a fault.
pub fn undone(miter: &Miter, scope: Scope, Run(mut choices): Run) -> Option<Run> {
    let (last, ours) = (choices.pop()?, miter.reference_flip_flops());
    let start = miter.after_reset(&mut Formula::default(), choices.first()?);
    let codes = 0..1 << last["cmd_i"].len();
    let inverse = |choice: &Ports| {
        let moved = miter.after(scope, &start, choice);
        let mut ways = codes.clone().map(|code| miter.with_code(code));
        ways.find(|back| miter.after(scope, &moved, back)[..ours] == start[..ours])
    };
    let way_back: Vec<Ports> = choices[1..].iter().rev().map(inverse).collect::<Option<_>>()?;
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
