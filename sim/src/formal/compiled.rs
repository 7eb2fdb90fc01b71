//! Proofs about a compiled register machine, with the puzzle's model as their specification.
//!
//! Each loads any state whatever, gives one command, and looks at the result. So each holds for
//! every clock of every run. A command is a case of its own, in which the machine is little more
//! than wires.

use permafrost_hdl::compiled::PuzzleMachine;
use permafrost_puzzles::model::{Mechanism, Piece};
use permafrost_puzzles::search::chip::Packing;
use permafrost_puzzles::watch::Watch;

use super::formula::{Formula, Literal};
use super::netlist::{Netlist, Wire};
use super::trace::Trace;
use crate::Error;
use crate::tools::{CADICAL, Workspace};

/// A wire that is always high.
const HIGH: Wire = 1;

/// What is claimed of one clock.
#[derive(Clone, Copy, Debug)]
pub enum Claim {
    /// Each code does to any pieces what the model says, and `done_o` tells the goal.
    Moves,
    /// No code does more to the pieces' kinds than put them in another order within their orbits.
    Pieces,
}

/// A compiled machine's netlist, beside its model.
pub struct MachineProver<'a> {
    mechanism: &'a Mechanism,
    packing: &'a Packing,
    netlist: Netlist,
    workspace: Workspace,
}

/// A state's bits, by slot.
type Slots = Vec<Vec<Literal>>;

impl<'a> MachineProver<'a> {
    /// Elaborates the machine of `packing`, to be held against `mechanism`.
    pub fn new(
        mechanism: &'a Mechanism,
        packing: &'a Packing,
        watch: &Watch,
    ) -> Result<Self, Error> {
        CADICAL.find()?;
        let mut workspace = Workspace::temporary(watch)?;
        let verilog = PuzzleMachine::new(packing).listing("").module("top");
        let netlist = Netlist::elaborate(&verilog, &mut workspace)?;
        Ok(MachineProver { mechanism, packing, netlist, workspace })
    }

    /// Nothing if the claim is proved; otherwise a code for which it fails, and the run.
    pub fn refute(&mut self, claim: Claim) -> Result<Option<(usize, Trace)>, Error> {
        for code in 0..1 << self.packing.code_bits() {
            if let Some(trace) = self.refute_case(claim, code)? {
                return Ok(Some((code, trace)));
            }
        }
        Ok(None)
    }

    fn refute_case(&mut self, claim: Claim, code: usize) -> Result<Option<Trace>, Error> {
        let (netlist, mut formula) = (&self.netlist, Formula::default());
        let load = netlist.driving(&[("rst_i", 0), ("load_i", 1)], || formula.variable());
        let command = netlist.driving(&[("cmd_i", code as u128)], || Literal::FALSE);
        let inputs = [load, command.clone(), command];
        let (mut state, mut shown, mut done) =
            (netlist.power_up_state(), Vec::new(), Literal::FALSE);
        for inputs in &inputs {
            let cycle = netlist.evaluate(&mut formula, &state, inputs);
            let bits: Vec<_> =
                netlist.port("state_o").iter().map(|&wire| cycle.get(wire)).collect();
            let fields = self.packing.fields().iter();
            shown.push(fields.map(|f| bits[f.offset..][..f.width()].to_vec()).collect::<Slots>());
            (state, done) = (netlist.state_after(&cycle), cycle.get(netlist.port("done_o")[0]));
        }

        let starts_solved = self.holds(&mut formula, &shown[0], &self.mechanism.goal);
        let step = match claim {
            Claim::Moves => self.follows_model(&mut formula, code, (&shown[1], &shown[2]), done),
            Claim::Pieces => self.keeps_pieces(&mut formula, code, (&shown[1], &shown[2])),
        };
        formula.require_any([!starts_solved, !step]);
        let Some(solution) = formula.solve(&mut self.workspace)? else { return Ok(None) };
        let chosen =
            |inputs: Vec<Literal>| inputs.iter().map(|i| solution.contains(i).into()).collect();
        Ok(Trace::replay(netlist, &inputs.map(chosen), HIGH))
    }

    /// It also requires that `before` is made of pieces, in any numbers.
    fn follows_model(
        &self,
        formula: &mut Formula,
        code: usize,
        (before, after): (&Slots, &Slots),
        done: Literal,
    ) -> Literal {
        let mechanism = self.mechanism;
        let (mut arrivals, mut illegal) = (Vec::new(), Vec::new());
        let made = mechanism.moves.get(code.wrapping_sub(1));
        for (slot, field) in self.packing.fields().iter().enumerate() {
            let (periods, mut cases) = (&mechanism.orbits[field.orbit].periods, Vec::new());
            let source = made.map_or(slot, |made| made.sources[slot].slot);
            for piece in (0..).zip(periods).flat_map(|(kind, &period)| {
                (0..period as u16).map(move |twist| Piece { kind, twist })
            }) {
                let mut pieces = mechanism.goal.clone();
                pieces[source] = piece;
                let arrived = made.map_or(piece, |_| mechanism.turned(&pieces, code - 1)[slot]);
                let case = self.is(formula, before, source, piece);
                let result = self.is(formula, after, slot, arrived);
                arrivals.push(!formula.and(case, !result));
                if mechanism.illegal.iter().any(|i| (i.slot, i.kind) == (slot, arrived.kind)) {
                    illegal.push(case);
                }
                cases.push(case);
            }
            formula.require_any(cases);
        }
        let (is_legal, moved) =
            (formula.all(illegal.into_iter().map(|case| !case)), formula.all(arrivals));
        let held = formula.same(&before.concat(), &after.concat());

        let goals = self.packing.goals().iter().filter_map(|&goal| self.packing.unpack(goal));
        let misses: Vec<_> = goals.map(|goal| !self.holds(formula, after, &goal)).collect();
        let is_solved = !formula.all(misses);
        let rules = [
            !formula.and(is_legal, !moved),
            !formula.and(!is_legal, !held),
            formula.same(&[done], &[is_solved]),
        ];
        formula.all(rules)
    }

    /// The model suggests the new order, and this checks that it is a permutation.
    fn keeps_pieces(
        &self,
        formula: &mut Formula,
        code: usize,
        (before, after): (&Slots, &Slots),
    ) -> Literal {
        let fields = self.packing.fields();
        let kinds = |state: &Slots, order: &[usize]| -> Vec<Literal> {
            order.iter().flat_map(|&slot| state[slot][..fields[slot].kind_bits].to_vec()).collect()
        };
        let still: Vec<usize> = (0..fields.len()).collect();
        let made = self.mechanism.moves.get(code.wrapping_sub(1));
        let order =
            made.map_or(still.clone(), |made| made.sources.iter().map(|s| s.slot).collect());
        let is_order = self.mechanism.orbits.iter().all(|orbit| {
            orbit.slots.clone().all(|slot| order[orbit.slots.clone()].contains(&slot))
        });
        let reordered = formula.same(&kinds(before, &order), &kinds(after, &still));
        let reordered = formula.and(reordered, is_order.into());
        let held = formula.same(&kinds(before, &still), &kinds(after, &still));
        !formula.and(!reordered, !held)
    }

    fn is(&self, formula: &mut Formula, state: &Slots, slot: usize, piece: Piece) -> Literal {
        let kind_bits = self.packing.fields()[slot].kind_bits;
        let value = usize::from(piece.twist) << kind_bits | usize::from(piece.kind);
        formula.is(&state[slot], value)
    }

    fn holds(&self, formula: &mut Formula, state: &Slots, pieces: &[Piece]) -> Literal {
        let slots = pieces.iter().enumerate();
        let each: Vec<_> =
            slots.map(|(slot, &piece)| self.is(formula, state, slot, piece)).collect();
        formula.all(each)
    }
}

#[cfg(all(test, feature = "tool-tests"))]
mod tests {
    use permafrost_puzzles::model::Puzzle;

    use super::*;

    #[test]
    fn a_machine_is_refuted_by_a_model_that_differs() {
        let model =
            Puzzle::defined_by(include_str!("../testbench/sample.tws")).unwrap().mechanism();
        let failing_codes = |edit: fn(&mut Mechanism)| {
            let mut built = model.clone();
            edit(&mut built);
            let packing = Packing::new(&built).unwrap();
            let mut prover = MachineProver::new(&model, &packing, &Watch::default()).unwrap();
            [Claim::Moves, Claim::Pieces].map(|claim| Some(prover.refute(claim).unwrap()?.0))
        };
        assert_eq!(failing_codes(|_| {}), [None, None]);
        assert_eq!(failing_codes(|built| built.moves[1].sources[5].twist = 1), [Some(2), None]);
        assert_eq!(failing_codes(|built| built.moves[0].sources[5].slot = 4), [Some(1), Some(1)]);
        assert_eq!(failing_codes(|built| built.illegal.clear())[0], Some(1));
    }
}
