//! Finds a fault behind a rare sequence in a module that shows only `done_o`.
//!
//! Such a fault shows only once the puzzle is solved again, which is too deep for bounded model
//! checking. But if some of the module's flip-flops follow ours, it is quick to find the first clock
//! at which they do not. Undoing the moves up to there then brings the fault out on `done_o`.

use std::collections::HashMap;

use rand::Rng;

use super::abc;
use super::miter::{Miter, Ports, Run, Scope};
use super::strategy::Finding;
use crate::Error;
use crate::formal::formula::{Formula, Literal, constant};
use crate::testbench::seeded;
use crate::tools::Workspace;

/// Random walks are kept short, so that they seldom meet the fault themselves.
const WALK: u32 = 8;

/// Two of the miter's flip-flops that seem always to be equal, or else always to differ.
pub struct Match {
    pub ours: usize,
    pub theirs: usize,
    pub is_inverted: bool,
}

/// The run that it finds need not be the shortest.
pub fn search(miter: &Miter, scope: Scope, workspace: &mut Workspace) -> Result<Finding, Error> {
    let matches = matches(miter);
    if matches.is_empty() {
        return Ok(Finding::default());
    }
    let found = abc::ask(miter, scope, &matches, "bmc3 -v -g -F 32 -C 20000", workspace)?;
    Ok(Finding { run: found.run.and_then(|run| solved_again(miter, scope, run)), ..found })
}

fn with_code(miter: &Miter, code: usize) -> Ports {
    let mut choice = miter.idle();
    choice.insert("cmd_i", constant(code, choice["cmd_i"].len()));
    choice
}

fn after(miter: &Miter, scope: Scope, state: &[Literal], choice: &Ports) -> Vec<Literal> {
    miter.clock(&mut Formula::default(), scope, state, choice).next
}

/// Pairs the flip-flops that take the same values, or the opposite ones, in 128 random moves.
fn matches(miter: &Miter) -> Vec<Match> {
    let start = miter.after_reset(&mut Formula::default(), &miter.idle());
    let (mut rng, mut state, mut changes) = (seeded(0), start.clone(), vec![0_u128; start.len()]);
    for clock in 0..u128::BITS {
        let from = if clock.is_multiple_of(WALK) { &start } else { &state };
        state = after(miter, Scope::Moves, from, &with_code(miter, rng.random::<u8>().into()));
        for (at, history) in changes.iter_mut().enumerate() {
            *history |= u128::from(state[at] != start[at]) << clock;
        }
    }
    let (ours, theirs) = changes.split_at(miter.reference_flip_flops());
    let by_history: HashMap<u128, usize> = theirs.iter().copied().zip(ours.len()..).collect();
    let matched = ours.iter().enumerate().filter(|(_, history)| **history != 0);
    Vec::from_iter(matched.filter_map(|(ours, history)| {
        let theirs = *by_history.get(history)?;
        Some(Match { ours, theirs, is_inverted: start[ours] != start[theirs] })
    }))
}

/// `run`, and then its moves undone, up to the first cycle in which the outputs differ.
fn solved_again(miter: &Miter, scope: Scope, Run(mut choices): Run) -> Option<Run> {
    let start = miter.after_reset(&mut Formula::default(), choices.first()?);
    let ours = miter.reference_flip_flops();
    let inverse = |choice: &Ports| {
        let moved = after(miter, scope, &start, choice);
        let mut codes = (0..1 << choice["cmd_i"].len()).map(|code| with_code(miter, code));
        codes.find(|back| after(miter, scope, &moved, back)[..ours] == start[..ours])
    };
    let way_back: Vec<Ports> = choices[1..].iter().rev().map(inverse).collect::<Option<_>>()?;
    // The last cycle's move may be what makes the outputs differ, so it is tried with and without.
    let without_last = [&choices[..choices.len() - 1], &way_back[1..]].concat();
    choices.extend(way_back);
    let runs = [without_last, choices].into_iter().filter_map(|mut choices| {
        choices.push(miter.idle());
        let mut state = start.clone();
        let last = choices[1..].iter().position(|choice| {
            let cycle = miter.clock(&mut Formula::default(), scope, &state, choice);
            state = cycle.next;
            cycle.differs == Literal::TRUE
        })?;
        choices.truncate(last + 2);
        Some(Run(choices))
    });
    runs.min_by_key(Run::clocks)
}
