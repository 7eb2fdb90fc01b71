//! Hands the miter to ABC's model checkers.

use regex::Regex;

use super::divergence::Match;
use super::miter::{Miter, Run, Scope};
use super::strategy::Finding;
use crate::Error;
use crate::formal::formula::{Formula, Literal};
use crate::formal::netlist::{Netlist, Wire};
use crate::formal::question::Question;
use crate::tools::{ABC, Workspace};

/// Runs ABC's `commands` on the miter, until they end or the workspace's watch stops them.
pub fn ask(
    miter: &Miter,
    scope: Scope,
    commands: &str,
    workspace: &mut Workspace,
) -> Result<Finding, Error> {
    let netlist = &netlist(miter, scope, &[], !commands.starts_with("bmc3"));
    let mut question = Question { netlist, target: netlist.port("differs")[0], workspace };
    let printed = match question.ask(commands) {
        // Bounded model checking prints each cycle that it has cleared.
        Err(Error::Stopped(_)) => {
            return Ok(Finding { clean: cleared(&workspace.printed(ABC)), run: None });
        }
        printed => printed?,
    };
    let run = question.inputs(&printed)?.map(|cycles| run(miter, &cycles));
    let is_proved = printed.contains("Property proved");
    Ok(Finding { clean: if is_proved { Finding::PROVED } else { cleared(&printed) }, run })
}

/// The inputs of the fewest cycles that raise `target`, if they are quick to find.
pub fn reach(
    netlist: &Netlist,
    target: Wire,
    workspace: &mut Workspace,
) -> Result<Option<Vec<Vec<Literal>>>, Error> {
    let mut question = Question { netlist, target, workspace };
    let printed = question.ask("bmc3 -g -F 64 -C 5000")?;
    question.inputs(&printed)
}

/// The run that these inputs of a [`netlist`] ask for.
pub fn run(miter: &Miter, cycles: &[Vec<Literal>]) -> Run {
    let choice = |bits: &[Literal]| {
        let mut bits = bits.iter().copied();
        miter.choice(|| bits.next().unwrap_or(Literal::FALSE))
    };
    let reset = cycles.iter().take(1).map(|inputs| choice(inputs));
    Run(reset.chain(cycles.iter().map(|inputs| choice(&inputs[inputs.len() / 2..]))).collect())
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
///
/// With `matches`, the module reads our flip-flops in place of its own, and `differs` says whether a
/// match is about to break. Each cycle is then a small question of its own (speculative reduction).
pub fn netlist(miter: &Miter, scope: Scope, matches: &[Match], with_invariant: bool) -> Netlist {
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
    let mut state: Vec<_> = present.collect();
    matches.iter().for_each(|pair| state[pair.theirs] = pair.expected(&state));
    let cycle = miter.clock(formula, scope, &state, &choice);
    let mut next: Vec<_> = cycle.next.iter().zip(first).map(|(&d, first)| flip(d, first)).collect();
    stored.push(started);
    next.push(Literal::TRUE);
    // A proof needs the invariant. A bounded search does better without: each cycle that it clears
    // then tells it plainly that the outputs agree there.
    let given = if with_invariant { cycle.invariant } else { Literal::TRUE };
    let broken =
        matches.iter().map(|pair| formula.xor(cycle.next[pair.theirs], pair.expected(&cycle.next)));
    let differs = match Vec::from_iter(broken) {
        broken if broken.is_empty() => formula.and(cycle.differs, given),
        broken => formula.any(broken),
    };
    Netlist::from_formula(formula, &inputs, (&stored, &next), &[("differs", vec![differs])])
}
