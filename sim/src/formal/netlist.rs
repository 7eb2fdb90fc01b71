//! A design as AND gates and flip-flops, read from AIGER or made from a formula.

use std::collections::{BTreeMap, HashMap};
use std::io::BufRead;
use std::iter;

use super::formula::{Formula, Literal};
use crate::Error;
use crate::tools::{Workspace, YOSYS};

/// Nothing is optimised beyond constants: what is proved stays as close to the Verilog as it can.
/// Flattening comes last, so that a module used twice is mapped once.
const SCRIPT: &str = r#"logger -warn "^Latch inferred"
logger -werror "Latch inferred|has no driver|implicitly declared|conflicting drivers"
read_verilog -noautowire design.v
hierarchy -check -top top
proc -norom
memory_collect
memory_map
opt_expr
opt_clean
check -assert
techmap
opt_expr
opt_clean
aigmap
flatten
opt_clean
setundef -zero
write_aiger -zinit -symbols design.aig
"#;

/// As AIGER numbers it: twice a node's number, plus one if it is inverted. Node 0 is false; then
/// come the inputs, the flip-flops and the gates.
pub type Wire = usize;

/// A port of the top module.
pub struct Port {
    pub name: String,
    /// From the lowest bit.
    pub wires: Vec<Wire>,
}

/// Every flip-flop starts at zero; Yosys stores inverted those that start at one.
pub struct Netlist {
    pub inputs: usize,
    /// What each flip-flop takes at the clock's edge.
    flip_flops: Vec<Wire>,
    gates: Vec<[Wire; 2]>,
    pub ports: Vec<Port>,
}

/// The value of every node during one clock cycle.
pub struct Cycle(Vec<Literal>);

impl Cycle {
    pub fn get(&self, wire: Wire) -> Literal {
        let node = self.0[wire / 2];
        if wire % 2 == 1 { !node } else { node }
    }
}

impl Netlist {
    /// Has Yosys reduce the module `top` of `verilog` to gates.
    pub fn elaborate(verilog: &str, workspace: &mut Workspace) -> Result<Netlist, Error> {
        workspace.write("design.v", verilog)?;
        workspace.write("design.ys", SCRIPT)?;
        workspace.run(YOSYS, &["-s", "design.ys"])?;
        Netlist::parse(&workspace.read("design.aig")?)
            .ok_or_else(|| workspace.failure(YOSYS, "its netlist is not valid AIGER"))
    }

    /// The part of `formula` that leads from `inputs` and `state` to `next` and the `ports`.
    pub fn from_formula(
        formula: &Formula,
        inputs: &[Literal],
        (state, next): (&[Literal], &[Literal]),
        ports: &[(&str, Vec<Literal>)],
    ) -> Netlist {
        let gates = formula.cone(ports.iter().flat_map(|(_, bits)| bits).chain(next).copied());
        let nodes = [&Literal::FALSE].into_iter().chain(inputs).chain(state);
        let nodes = nodes.chain(gates.iter().map(|(gate, _)| gate)).enumerate();
        let wires: HashMap<Literal, Wire> =
            nodes.flat_map(|(at, &node)| [(node, 2 * at), (!node, 2 * at + 1)]).collect();
        let wired = |bits: &[Literal]| bits.iter().map(|bit| wires[bit]).collect();
        Netlist {
            inputs: inputs.len(),
            flip_flops: wired(next),
            gates: gates.iter().map(|(_, inputs)| inputs.map(|input| wires[&input])).collect(),
            ports: Vec::from_iter(
                ports.iter().map(|(name, bits)| Port { name: (*name).into(), wires: wired(bits) }),
            ),
        }
    }

    fn parse(mut file: &[u8]) -> Option<Netlist> {
        let header = next_line(&mut file)?;
        let counts = header.strip_prefix("aig ")?.split(' ');
        let counts: Vec<usize> = counts.map(|n| n.parse().ok()).collect::<Option<_>>()?;
        let [_, inputs, flip_flops, outputs, gates] = counts[..] else {
            return None;
        };
        let mut wires = |count| -> Option<Vec<Wire>> {
            let wire = |_| next_line(&mut file)?.parse().ok();
            (0..count).map(wire).collect()
        };
        let (flip_flops, outputs) = (wires(flip_flops)?, wires(outputs)?);

        let first_gate = 1 + inputs + flip_flops.len();
        let gates = (first_gate..first_gate + gates).map(|node| {
            let a = (2 * node).checked_sub(next_difference(&mut file)?)?;
            Some([a, a.checked_sub(next_difference(&mut file)?)?])
        });
        let mut netlist =
            Netlist { inputs, flip_flops, gates: gates.collect::<Option<_>>()?, ports: Vec::new() };

        while let Some(line) = next_line(&mut file).filter(|line| line != "c") {
            let (symbol, names) = line.split_once(' ')?;
            let (kind, number) = symbol.split_at_checked(1)?;
            let number: usize = number.parse().ok()?;
            let wire = match kind {
                "i" => 2 * (number + 1),
                "o" => *outputs.get(number)?,
                _ => continue,
            };
            // The other inputs give the first values of flip-flops that have no power-up value.
            for name in names.split(' ').filter(|name| !name.starts_with("init:")) {
                netlist.add_port_bit(name, wire)?;
            }
        }
        Some(netlist)
    }

    fn add_port_bit(&mut self, name: &str, wire: Wire) -> Option<()> {
        let (name, bit) = match name.strip_suffix(']').and_then(|n| n.split_once('[')) {
            Some((name, bit)) => (name, bit.parse().ok()?),
            None => (name, 0),
        };
        if self.ports.iter().all(|port| port.name != name) {
            let (name, wires) = (name.to_owned(), Vec::new());
            self.ports.push(Port { name, wires });
        }
        let wires = &mut self.ports.iter_mut().find(|p| p.name == name)?.wires;
        wires.resize(wires.len().max(bit + 1), 0);
        wires[bit] = wire;
        Some(())
    }

    pub fn port(&self, name: &str) -> &[Wire] {
        let port = self.ports.iter().find(|port| port.name == name);
        let port = port.unwrap_or_else(|| panic!("the netlist has no port {name}"));
        &port.wires
    }

    /// The AIGER file that asks whether `target` can ever be high.
    pub fn aiger(&self, target: Wire) -> Vec<u8> {
        let (inputs, flip_flops, gates) = (self.inputs, self.flip_flops.len(), self.gates.len());
        let nodes = inputs + flip_flops + gates;
        let wires = self.flip_flops.iter().chain([&target]);
        let wires: String = wires.map(|wire| format!("{wire}\n")).collect();
        let text = format!("aig {nodes} {inputs} {flip_flops} 1 {gates}\n{wires}");
        let mut file = text.into_bytes();
        for (node, &[a, b]) in (1 + inputs + flip_flops..).zip(&self.gates) {
            push_difference(&mut file, 2 * node - a.max(b));
            push_difference(&mut file, a.abs_diff(b));
        }
        file
    }

    pub fn flip_flops(&self) -> usize {
        self.flip_flops.len()
    }

    /// Whether any input has an effect.
    pub fn reads_inputs(&self) -> bool {
        let ports = self.ports.iter().flat_map(|port| &port.wires);
        let mut wires = self.gates.iter().flatten().chain(&self.flip_flops).chain(ports);
        wires.any(|wire| (1..=self.inputs).contains(&(wire / 2)))
    }

    /// The gates that have a memory, but never hear from the flip-flops that `wire` reads.
    pub fn gates_apart_from(&self, wire: Wire) -> Vec<Wire> {
        let first_gate = 1 + self.inputs + self.flip_flops.len();
        let gates = || (first_gate..first_gate + self.gates.len()).zip(&self.gates);
        // A flip-flop that is only ever given a constant has nothing to tell.
        let flip_flops = || (1 + self.inputs..).zip(&self.flip_flops).filter(|(_, d)| **d > 1);
        let [mut is_read, mut remembers, mut hears] =
            [(); 3].map(|()| vec![false; first_gate + self.gates.len()]);
        is_read[wire / 2] = true;
        for (node, inputs) in gates().rev() {
            inputs.iter().for_each(|input| is_read[input / 2] |= is_read[node]);
        }
        flip_flops().for_each(|(node, _)| (remembers[node], hears[node]) = (true, is_read[node]));
        loop {
            for (node, &[a, b]) in gates() {
                remembers[node] = remembers[a / 2] || remembers[b / 2];
                hears[node] = hears[a / 2] || hears[b / 2];
            }
            let told = flip_flops().filter(|&(node, d)| hears[d / 2] && !hears[node]);
            match Vec::from_iter(told) {
                told if told.is_empty() => break,
                told => told.into_iter().for_each(|(node, _)| hears[node] = true),
            }
        }
        let apart = gates().filter(|&(node, _)| remembers[node] && !hears[node]);
        apart.map(|(node, _)| 2 * node).collect()
    }

    /// Adds gates for a wire that is high when any of `wires` is.
    pub fn any(&mut self, wires: &[Wire]) -> Wire {
        wires.iter().fold(0, |so_far, wire| {
            self.gates.push([so_far ^ 1, wire ^ 1]);
            2 * (self.inputs + self.flip_flops.len() + self.gates.len()) + 1
        })
    }

    /// One cycle's inputs: those ports that are among `values` have them, and the rest are low.
    pub fn wiring(&self, values: &BTreeMap<&str, Vec<Literal>>) -> Vec<Literal> {
        let mut inputs = vec![Literal::FALSE; self.inputs];
        for port in &self.ports {
            let bits = values.get(port.name.as_str()).into_iter().flatten();
            port.wires.iter().zip(bits).for_each(|(wire, &bit)| inputs[wire / 2 - 1] = bit);
        }
        inputs
    }

    /// One cycle of 64 states at once, with the inputs low. Each word holds one flip-flop. It gives
    /// the next states and the first port's lowest bit. `nodes` is working space.
    pub fn simulate(&self, states: &[u64], nodes: &mut Vec<u64>) -> (Vec<u64>, u64) {
        let get = |nodes: &[u64], wire: Wire| nodes[wire / 2] ^ (wire as u64 & 1).wrapping_neg();
        nodes.clear();
        nodes.resize(1 + self.inputs, 0);
        nodes.extend(states);
        for &[a, b] in &self.gates {
            nodes.push(get(nodes, a) & get(nodes, b));
        }
        let next = self.flip_flops.iter().map(|&d| get(nodes, d)).collect();
        (next, get(nodes, self.ports[0].wires[0]))
    }

    /// One cycle's inputs: these ports have these values, and `other` gives each remaining bit.
    pub fn driving(&self, values: &[(&str, u128)], other: impl FnMut() -> Literal) -> Vec<Literal> {
        let mut inputs: Vec<Literal> = iter::repeat_with(other).take(self.inputs).collect();
        for (name, value) in values {
            for (bit, wire) in self.port(name).iter().enumerate() {
                inputs[wire / 2 - 1] = Literal::from(value >> bit & 1 == 1);
            }
        }
        inputs
    }

    pub fn power_up_state(&self) -> Vec<Literal> {
        vec![Literal::FALSE; self.flip_flops.len()]
    }

    /// Any state whatever, except that a flip-flop that is only ever given zero holds zero.
    pub fn any_state(&self, formula: &mut Formula) -> Vec<Literal> {
        let value = |&d: &Wire| match d {
            0 => Literal::FALSE,
            _ => formula.variable(),
        };
        self.flip_flops.iter().map(value).collect()
    }

    /// Adds one cycle's logic to `formula`.
    pub fn evaluate(&self, formula: &mut Formula, state: &[Literal], inputs: &[Literal]) -> Cycle {
        let mut cycle = Cycle(vec![Literal::FALSE]);
        cycle.0.extend(inputs);
        cycle.0.extend(state);
        for &[a, b] in &self.gates {
            cycle.0.push(formula.and(cycle.get(a), cycle.get(b)));
        }
        cycle
    }

    pub fn state_after(&self, cycle: &Cycle) -> Vec<Literal> {
        self.flip_flops.iter().map(|&d| cycle.get(d)).collect()
    }
}

fn next_line(file: &mut &[u8]) -> Option<String> {
    file.lines().next()?.ok()
}

/// Seven bits a byte from the lowest, with the top bit set on all but the last.
fn next_difference(file: &mut &[u8]) -> Option<usize> {
    let length = 1 + file.iter().position(|byte| byte & 0x80 == 0)?;
    let bytes = file.split_off(..length)?;
    Some((bytes.iter().rev()).fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f)))
}

/// The reverse of [`next_difference`].
fn push_difference(file: &mut Vec<u8>, mut difference: usize) {
    while difference >= 0x80 {
        file.push(difference as u8 | 0x80);
        difference >>= 7;
    }
    file.push(difference as u8);
}
