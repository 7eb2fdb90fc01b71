//! The miter: our machine and a user's module side by side, with the same inputs.
//!
//! A solver's choice of inputs passes through logic that makes it keep the skeleton's promises.
//! So every choice is allowed, and no tool needs to be told of any assumption.

use std::collections::BTreeMap;

use super::import::{Module, UNKNOWN};
use super::specification::{SETTINGS, Specification};
use crate::formal::formula::{Formula, Literal, constant};
use crate::formal::netlist::Netlist;

/// Signals by name, each from its lowest bit.
pub type Ports = BTreeMap<&'static str, Vec<Literal>>;

/// In a choice of inputs: the values of the flip-flops that have no initial value.
const POWER_UP: &str = "power-up";

/// What may be done to the machines after their first reset. Each scope includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Moves,
    UnusedCodes,
    Resets,
    Loads,
}

/// A choice of inputs for the first reset, and for each cycle after it. The last shows a fault.
#[derive(Clone)]
pub struct Run(pub Vec<Ports>);

impl Run {
    /// The clock edges between the first reset and the fault.
    pub fn clocks(&self) -> usize {
        self.0.len() - 2
    }
}

/// One clock cycle of both machines.
pub struct Cycle {
    pub inputs: Ports,
    /// Our outputs, as far as the module has them.
    pub expected: Ports,
    pub actual: Ports,
    pub differs: Literal,
    /// See [`Specification::invariant`].
    pub invariant: Literal,
    /// Our `state_o`, whether the module has one or not.
    pub state_o: Vec<Literal>,
    pub next: Vec<Literal>,
}

/// Its state is our flip-flops, then the module's, then the settings from the last reset.
pub struct Miter<'a> {
    pub specification: &'a Specification,
    pub module: &'a Module,
    reference: &'a Netlist,
    /// The parts of a choice of inputs, with their widths.
    choices: Vec<(&'static str, usize)>,
}

impl<'a> Miter<'a> {
    pub fn new(
        specification: &'a Specification,
        reference: &'a Netlist,
        module: &'a Module,
    ) -> Self {
        let ports = specification.listing().ports;
        let inputs =
            ports.iter().filter(|port| port.direction() == "input" && port.name != "clk_i");
        let mut choices: Vec<_> = inputs.map(|port| (port.name, port.width)).collect();
        choices.push((UNKNOWN, module.netlist.port(UNKNOWN).len()));
        choices.push((POWER_UP, module.initial.len()));
        Miter { specification, module, reference, choices }
    }

    /// The scopes that the module has ports for, from the narrowest.
    pub fn scopes(&self) -> Vec<Scope> {
        let loads = self.module.has("load_i").then_some(Scope::Loads);
        [Scope::Moves, Scope::UnusedCodes, Scope::Resets].into_iter().chain(loads).collect()
    }

    /// A choice of inputs, whose bits `next` gives in a fixed order.
    pub fn choice(&self, mut next: impl FnMut() -> Literal) -> Ports {
        self.choices
            .iter()
            .map(|&(name, width)| (name, (0..width).map(|_| next()).collect()))
            .collect()
    }

    pub fn any_choice(&self, formula: &mut Formula) -> Ports {
        self.choice(|| formula.variable())
    }

    /// The choice that asks for nothing.
    pub fn idle(&self) -> Ports {
        let idle = |&(name, width)| (name, constant(self.specification.idle(name), width));
        self.choices.iter().map(idle).collect()
    }

    /// The choice that asks only for this code on `cmd_i`.
    pub fn with_code(&self, code: usize) -> Ports {
        let mut choice = self.idle();
        choice.insert("cmd_i", constant(code, choice["cmd_i"].len()));
        choice
    }

    /// `choice` with variables for all that the module leaves undefined.
    pub fn with_unknowns(&self, formula: &mut Formula, mut choice: Ports) -> Ports {
        for name in [UNKNOWN, POWER_UP] {
            choice.insert(name, formula.variables(choice[name].len()));
        }
        choice
    }

    pub fn any_state(&self, formula: &mut Formula) -> Vec<Literal> {
        let settings: usize = self.settings().map(|(_, width)| width).sum();
        formula.variables(self.reference.flip_flops() + self.module.initial.len() + settings)
    }

    /// How many of a state's first bits are our machine's.
    pub fn reference_flip_flops(&self) -> usize {
        self.reference.flip_flops()
    }

    /// The module's flip-flops in a state.
    pub fn module_state<'s>(&self, state: &'s [Literal]) -> &'s [Literal] {
        &state[self.reference.flip_flops()..][..self.module.initial.len()]
    }

    /// The first clock. It takes only the settings and the undefined values from `choice`.
    pub fn reset(&self, formula: &mut Formula, choice: &Ports) -> Cycle {
        let mut inputs = self.idle();
        inputs.insert("rst_i", vec![Literal::TRUE]);
        inputs.insert(UNKNOWN, choice[UNKNOWN].clone());
        let mut state = self.reference.power_up_state();
        let initial = self.module.initial.iter().zip(&choice[POWER_UP]);
        state.extend(initial.map(|(value, &any)| value.map_or(any, Literal::from)));
        for (name, _) in self.settings() {
            state.extend(&choice[name]);
            inputs.insert(name, choice[name].clone());
        }
        self.evaluate(formula, &state, inputs)
    }

    pub fn after_reset(&self, formula: &mut Formula, choice: &Ports) -> Vec<Literal> {
        self.reset(formula, choice).next
    }

    /// A later clock. What `choice` asks for beyond the scope or the promises is replaced.
    pub fn clock(
        &self,
        formula: &mut Formula,
        scope: Scope,
        state: &[Literal],
        choice: &Ports,
    ) -> Cycle {
        let (specification, mut inputs) = (self.specification, self.held(state));
        let takes = |name: &str| match name {
            "rst_i" => scope >= Scope::Resets,
            "load_i" | "state_i" => scope >= Scope::Loads,
            "press_i" => scope >= Scope::UnusedCodes && self.module.has(name),
            _ => name == "cmd_i" || name == UNKNOWN,
        };
        if inputs.contains_key("press_i") {
            inputs.insert("press_i", vec![Literal::TRUE]);
        }
        inputs.extend(choice.clone().into_iter().filter(|(name, _)| takes(name)));
        for (name, _) in self.settings() {
            inputs.insert(name, formula.select(inputs["rst_i"][0], &choice[name], &inputs[name]));
        }
        if scope == Scope::Moves {
            let (is_move, code) = (specification.is_move(formula, &inputs), &inputs["cmd_i"]);
            let first = constant(specification.first_move(), code.len());
            inputs.insert("cmd_i", formula.select(is_move, code, &first));
        } else if scope == Scope::Loads {
            let may_load = specification.may_load(formula, &inputs["state_i"]);
            inputs.insert("load_i", vec![formula.and(inputs["load_i"][0], may_load)]);
        }
        self.evaluate(formula, state, inputs)
    }

    /// The state after a clock in which every bit is known.
    pub fn after(&self, scope: Scope, state: &[Literal], choice: &Ports) -> Vec<Literal> {
        self.clock(&mut Formula::default(), scope, state, choice).next
    }

    /// The cycles that ask for nothing, and together show the whole state.
    pub fn views(&self, formula: &mut Formula, state: &[Literal]) -> Vec<Cycle> {
        let view = |code: usize| {
            let mut inputs = self.held(state);
            inputs.insert("cmd_i", constant(code, inputs["cmd_i"].len()));
            self.evaluate(formula, state, inputs)
        };
        self.specification.views().into_iter().map(view).collect()
    }

    /// The state after `value` is loaded.
    pub fn loaded(
        &self,
        formula: &mut Formula,
        state: &[Literal],
        value: &[Literal],
    ) -> Vec<Literal> {
        let mut inputs = self.held(state);
        inputs.extend([("load_i", vec![Literal::TRUE]), ("state_i", value.to_vec())]);
        self.evaluate(formula, state, inputs).next
    }

    /// The settings that the module has ports for, with their widths.
    fn settings(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let is_setting = |name: &str| SETTINGS.contains(&name) && self.module.has(name);
        self.choices.iter().copied().filter(move |(name, _)| is_setting(name))
    }

    /// Idle inputs, with the settings that `state` holds.
    fn held(&self, state: &[Literal]) -> Ports {
        let mut inputs = self.idle();
        let mut held = state[self.reference.flip_flops() + self.module.initial.len()..].iter();
        for (name, width) in self.settings() {
            inputs.insert(name, held.by_ref().take(width).copied().collect());
        }
        inputs
    }

    fn evaluate(&self, formula: &mut Formula, state: &[Literal], inputs: Ports) -> Cycle {
        let mut run = |netlist: &Netlist, state: &[Literal]| {
            let cycle = netlist.evaluate(formula, state, &netlist.wiring(&inputs));
            let read = |name| (name, netlist.port(name).iter().map(|&w| cycle.get(w)).collect());
            let has = |name: &&str| netlist.ports.iter().any(|port| port.name == *name);
            let outputs: Ports = ["state_o", "done_o"].into_iter().filter(has).map(read).collect();
            (outputs, netlist.state_after(&cycle))
        };
        let (mut expected, mut next) = run(self.reference, &state[..self.reference.flip_flops()]);
        let (actual, module_next) = run(&self.module.netlist, self.module_state(state));
        next.extend(module_next);

        let (mut before, state_o) = (self.held(state), expected["state_o"].clone());
        let mut is_compared = Literal::TRUE;
        for (name, _) in self.settings() {
            let is_steady = formula.same(&before[name], &inputs[name]);
            is_compared = formula.and(is_compared, is_steady);
            next.extend(&inputs[name]);
        }
        expected.retain(|name, _| actual.contains_key(name));
        let bits = |ports: &Ports| Vec::from_iter(ports.values().flatten().copied());
        let agree = formula.same(&bits(&expected), &bits(&actual));
        before.insert("cmd_i", inputs["cmd_i"].clone());
        Cycle {
            differs: formula.and(is_compared, !agree),
            invariant: self.specification.invariant(formula, &before, &state_o),
            inputs,
            expected,
            actual,
            state_o,
            next,
        }
    }
}
