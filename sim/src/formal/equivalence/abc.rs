//! Hands the miter to ABC's model checkers.

use regex::Regex;

use super::divergence::Match;
use super::miter::{Miter, Run, Scope};
use super::strategy::Finding;
use crate::Error;
use crate::formal::formula::{Formula, Literal};
use crate::formal::netlist::Netlist;
use crate::formal::question::Question;
use crate::tools::{ABC, Workspace};

/// Runs ABC's `commands` on the miter, until they end or the workspace's watch stops them. A broken
/// match counts as a fault.
pub fn ask(
    miter: &Miter,
    scope: Scope,
    matches: &[Match],
    commands: &str,
    workspace: &mut Workspace,
) -> Result<Finding, Error> {
    let netlist = &netlist(miter, scope, matches, !commands.starts_with("bmc3"));
    let mut question = Question { netlist, target: netlist.port("differs")[0], workspace };
    let printed = match question.ask(commands) {
        // Bounded model checking prints each cycle that it has cleared.
        Err(Error::Stopped(_)) => {
            return Ok(Finding { clean: cleared(&workspace.printed(ABC)), run: None });
        }
        printed => printed?,
    };
    let run = question.inputs(&printed)?.map(|cycles| {
        let choice = |bits: &[Literal]| {
            let mut bits = bits.iter().copied();
            miter.choice(|| bits.next().unwrap_or(Literal::FALSE))
        };
        let half = netlist.inputs / 2;
        let reset = cycles.iter().take(1).map(|inputs| choice(&inputs[..half]));
        Run(reset.chain(cycles.iter().map(|inputs| choice(&inputs[half..]))).collect())
    });
    let is_proved = printed.contains("Property proved");
    Ok(Finding { clean: if is_proved { Finding::PROVED } else { cleared(&printed) }, run })
}

/// How many cycles `bmc3 -v` has cleared. Its line for a cycle has a `+` once that is done.
fn cleared(printed: &str) -> usize {
    let done = Regex::new(r"(?m)^ *(\d+) \+ :").expect("the pattern is valid");
    let last = done.captures_iter(printed).last().and_then(|line| line[1].parse().ok());
    last.map_or(0, |cycle: usize| cycle + 1)
}

/// The miter from just after the first reset, where most flip-flops have known values. ABC can
/// then match the two machines' flip-flops, as it could not from an arbitrary power-up.
///
/// Its inputs are a choice for that reset, which only its first cycle reads, and one for each cycle.
fn netlist(miter: &Miter, scope: Scope, matches: &[Match], with_invariant: bool) -> Netlist {
    let (formula, mut inputs) = (&mut Formula::default(), Vec::new());
    let [for_reset, choice] = [(); 2].map(|()| {
        miter.choice(|| {
            inputs.push(formula.variable());
            inputs[inputs.len() - 1]
        })
    });
    let first = miter.after_reset(formula, &for_reset);
    let (mut stored, started) = (formula.variables(first.len()), formula.variable());
    // A netlist's flip-flops start at 0, so one that should start at 1 is stored inverted.
    let flip = |bit: Literal, first: Literal| if first == Literal::TRUE { !bit } else { bit };
    let present = stored.iter().zip(&first).map(|(&bit, &first)| match first.is_constant() {
        true => flip(bit, first),
        false => formula.mux(started, bit, first),
    });
    let state: Vec<_> = present.collect();
    let cycle = miter.clock(formula, scope, &state, &choice);
    let mut next: Vec<_> = cycle.next.iter().zip(first).map(|(&d, first)| flip(d, first)).collect();
    stored.push(started);
    next.push(Literal::TRUE);
    // A proof needs the invariant. A bounded search does better without: each cycle that it clears
    // then tells it plainly that the outputs agree there.
    let given = if with_invariant { cycle.invariant } else { Literal::TRUE };
    let mut differs = formula.and(cycle.differs, given);
    for &Match { ours, theirs, is_inverted } in matches {
        let unequal = formula.xor(state[ours], state[theirs]);
        differs = formula.any([differs, if is_inverted { !unequal } else { unequal }]);
    }
    Netlist::from_formula(formula, &inputs, (&stored, &next), &[("differs", vec![differs])])
}
