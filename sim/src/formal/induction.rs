//! Proof by induction over clock cycles, case by case.

use super::formula::{Formula, Literal};
use super::netlist::{Netlist, Wire};
use crate::Error;
use crate::tools::Workspace;

/// Whether induction shows that `target` is never high, with a case for each value of `ports`.
pub fn proves(
    netlist: &Netlist,
    target: Wire,
    ports: &[&str],
    workspace: &mut Workspace,
) -> Result<bool, Error> {
    let cycle = |formula: &mut Formula, state: &[Literal], fixed: &[(&str, u128)]| {
        let inputs = netlist.driving(fixed, || formula.variable());
        netlist.evaluate(formula, state, &inputs)
    };

    let mut base = Formula::default();
    let first = cycle(&mut base, &netlist.power_up_state(), &[]);
    base.require_any([first.get(target)]);
    if base.solve(workspace)?.is_some() {
        return Ok(false);
    }

    let mut cases = vec![Vec::new()];
    for &port in ports {
        let values = 0..1_u128 << netlist.port(port).len();
        let with_each =
            |case: Vec<_>| (values.clone()).map(move |v| [&case[..], &[(port, v)]].concat());
        cases = cases.into_iter().flat_map(with_each).collect();
    }
    for case in cases {
        let mut step = Formula::default();
        let state = netlist.any_state(&mut step);
        let before = cycle(&mut step, &state, &case);
        let after = cycle(&mut step, &netlist.state_after(&before), &[]);
        // A reset or a hold often folds away to nothing.
        let breaks = step.and(!before.get(target), after.get(target));
        step.require_any([breaks]);
        if breaks != Literal::FALSE && step.solve(workspace)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}
