//! Finds where a module that shows only `done_o` stops following our machine.
//!
//! Such a fault shows only once the puzzle is solved again, which is too deep for bounded model
//! checking. But if some of the module's flip-flops follow ours, it is quick to find the first clock
//! at which they do not. Undoing the moves up to there then brings the fault out on `done_o`.

use std::collections::HashMap;

use rand::Rng;

use super::abc;
use super::miter::{Miter, Run, Scope};
use super::round_trips::undone;
use crate::Error;
use crate::formal::formula::{Formula, Literal};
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

impl Match {
    /// What their flip-flop holds, if the match does.
    pub fn expected(&self, state: &[Literal]) -> Literal {
        if self.is_inverted { !state[self.ours] } else { state[self.ours] }
    }
}

/// The run that it finds need not be the shortest.
pub fn search(miter: &Miter, scope: Scope, tools: &mut Workspace) -> Result<Option<Run>, Error> {
    let matches = matches(miter);
    if matches.is_empty() {
        return Ok(None);
    }
    let netlist = abc::netlist(miter, scope, &matches, false);
    let cycles = abc::reach(&netlist, netlist.port("differs")[0], tools)?;
    Ok(cycles.and_then(|cycles| undone(miter, scope, abc::run(miter, &cycles))))
}

/// Pairs the flip-flops that take the same values, or the opposite ones, in 128 random moves.
fn matches(miter: &Miter) -> Vec<Match> {
    let start = miter.after_reset(&mut Formula::default(), &miter.idle());
    let (mut rng, mut state, mut changes) = (seeded(0), start.clone(), vec![0_u128; start.len()]);
    for clock in 0..u128::BITS {
        let from = if clock.is_multiple_of(WALK) { &start } else { &state };
        state = miter.after(Scope::Moves, from, &miter.with_code(rng.random::<u8>().into()));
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
