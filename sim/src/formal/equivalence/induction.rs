//! Proof by induction: the outputs agree after the reset, and no clock makes them disagree.

use super::miter::{Miter, Scope};
use crate::Error;
use crate::formal::formula::{Formula, Literal};
use crate::tools::Workspace;

/// What is claimed of one state.
struct Claims {
    agree: Literal,
    /// For each of the module's flip-flops: it holds what loading our state would put there.
    encoded: Vec<Literal>,
    next: Vec<Literal>,
}

/// Whether induction shows that the outputs agree for all time.
///
/// That alone fails for an encoding with spare values that look right at the outputs and then go
/// wrong. `with_encoding` rules those out: it also proves that the module's flip-flops hold what
/// its own load port would make of our state. A flip-flop for which that is false is dropped from
/// the claim, and the proof is tried again (the Houdini algorithm).
pub fn proves(
    miter: &Miter,
    scope: Scope,
    with_encoding: bool,
    workspace: &mut Workspace,
) -> Result<bool, Error> {
    let claims = |formula: &mut Formula, state: &[Literal]| {
        let (choice, mut cycles) = (miter.any_choice(formula), miter.views(formula, state));
        let mut encoded = Vec::new();
        if with_encoding {
            let loaded = miter.loaded(formula, state, &cycles[0].state_o);
            let pairs = miter.module_state(state).iter().zip(miter.module_state(&loaded));
            encoded.extend(pairs.map(|(&held, &loaded)| !formula.xor(held, loaded)));
        }
        let cycle = miter.clock(formula, scope, state, &choice);
        let next = cycle.next.clone();
        cycles.push(cycle);
        cycles.iter().for_each(|cycle| formula.require_any([cycle.invariant]));
        Claims { agree: formula.all(cycles.iter().map(|cycle| !cycle.differs)), encoded, next }
    };

    let mut base = Formula::default();
    let choice = miter.any_choice(&mut base);
    let state = miter.after_reset(&mut base, &choice);
    let first = claims(&mut base, &state);

    let mut step = Formula::default();
    let state = miter.any_state(&mut step);
    let before = claims(&mut step, &state);
    let after = claims(&mut step, &before.next);
    step.require_any([before.agree]);

    let mut kept: Vec<usize> = (0..first.encoded.len()).collect();
    for (formula, assumed, claimed) in [(base, None, first), (step, Some(before), after)] {
        loop {
            let mut formula = formula.clone();
            if let Some(assumed) = &assumed {
                kept.iter().for_each(|&at| formula.require_any([assumed.encoded[at]]));
            }
            // The outputs are asked about first, since dropping a claim cannot mend them.
            let broken: Vec<_> = kept.iter().map(|&at| !claimed.encoded[at]).collect();
            let mut outputs = formula.clone();
            outputs.require_any([!claimed.agree]);
            if outputs.solve(workspace)?.is_some() {
                return Ok(false);
            } else if broken.is_empty() {
                break;
            }
            formula.require_any(broken);
            let Some(solution) = formula.solve(workspace)? else { break };
            kept.retain(|&at| solution.contains(&claimed.encoded[at]));
        }
    }
    Ok(true)
}
