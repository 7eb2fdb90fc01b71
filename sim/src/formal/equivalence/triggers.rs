//! Finds a fault behind one rare sequence.
//!
//! To notice a sequence, a module needs logic that watches `cmd_i` and not the puzzle, and that is
//! almost never high. However the puzzle is stored, that logic is small, so bounded model checking
//! soon finds the moves that raise each of its gates. Undoing them brings any harm out on `done_o`.

use rand::Rng;

use super::abc;
use super::miter::{Miter, Run, Scope};
use super::round_trips::undone;
use crate::Error;
use crate::formal::formula::{Formula, Literal};
use crate::formal::netlist::{Netlist, Wire};
use crate::testbench::seeded;
use crate::tools::Workspace;

/// A gate is rare if so many random moves never raise it.
const RANDOM_MOVES: usize = 300;

/// The run that it finds need not be the shortest.
pub fn search(miter: &Miter, scope: Scope, tools: &mut Workspace) -> Result<Option<Run>, Error> {
    let (mut netlist, mut rng) = (abc::netlist(miter, scope, &[], false), seeded(0));
    // The puzzle is in the flip-flops that the outputs read.
    let mut rare = netlist.gates_apart_from(netlist.port("differs")[0]);
    let random = |_| netlist.driving(&[], || Literal::from(rng.random::<bool>()));
    drop_raised(&mut rare, &netlist, &Vec::from_iter((0..RANDOM_MOVES).map(random)));
    while !rare.is_empty() {
        let target = netlist.any(&rare);
        let Some(cycles) = abc::reach(&netlist, target, tools)? else { break };
        if let Some(run) = undone(miter, scope, abc::run(miter, &cycles)) {
            return Ok(Some(run));
        }
        drop_raised(&mut rare, &netlist, &cycles);
    }
    Ok(None)
}

/// Keeps the gates that stay low under these inputs.
fn drop_raised(gates: &mut Vec<Wire>, netlist: &Netlist, cycles: &[Vec<Literal>]) {
    let mut state = netlist.power_up_state();
    for inputs in cycles {
        if gates.is_empty() {
            break;
        }
        let cycle = netlist.evaluate(&mut Formula::default(), &state, inputs);
        gates.retain(|&gate| cycle.get(gate) != Literal::TRUE);
        state = netlist.state_after(&cycle);
    }
}
