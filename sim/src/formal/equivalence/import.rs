//! From Yosys's JSON netlist to ours. Only the logic that reaches the outputs is read.
//!
//! A netlist here has one implicit clock, so this is where other clocks and latches are refused.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use permafrost_hdl::listing::Port;
use permafrost_puzzles::message::quote;
use serde::Deserialize;

use super::Rejection;
use crate::formal::formula::{Formula, Literal};
use crate::formal::netlist::Netlist;

/// The port of a module's netlist with a bit for each `x`, `z` and undriven wire.
pub const UNKNOWN: &str = "unknown";
const CLOCK: &str = "clk_i";
const NAMELESS: &str = "a signal";

/// A user's module, with the ports of ours that it has.
pub struct Module {
    pub name: String,
    pub netlist: Netlist,
    /// Each flip-flop's initial value, if it has one.
    pub initial: Vec<Option<bool>>,
    /// The names of the signals that nothing drives.
    pub undriven: Vec<String>,
}

impl Module {
    pub fn has(&self, port: &str) -> bool {
        port == CLOCK || self.netlist.ports.iter().any(|own| own.name == port)
    }
}

/// A module as Yosys writes it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Design {
    pub attributes: Attributes,
    pub ports: BTreeMap<String, Signal>,
    cells: BTreeMap<String, Cell>,
    netnames: BTreeMap<String, Signal>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Attributes {
    /// Such as `design.v:12.5-14.8`.
    pub src: String,
    /// Highest bit first.
    init: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Signal {
    pub direction: String,
    pub bits: Vec<Bit>,
    hide_name: u8,
    attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Cell {
    #[serde(rename = "type")]
    kind: String,
    attributes: Attributes,
    port_directions: BTreeMap<String, String>,
    connections: BTreeMap<String, Vec<Bit>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(untagged)]
pub enum Bit {
    Net(usize),
    /// 0, 1, x or z.
    Level(char),
}

impl Design {
    pub fn instantiates(&self, module: &str) -> bool {
        self.cells.values().any(|cell| cell.kind == module)
    }

    /// Where a signal is declared.
    pub fn place_of(&self, signal: &str) -> &str {
        self.netnames.get(signal).map_or("", |signal| &signal.attributes.src)
    }

    /// The cell that drives each net. None may have two.
    pub fn drivers(&self) -> Result<HashMap<Bit, &Cell>, Rejection> {
        let inputs = self.ports.values().filter(|port| port.direction == "input");
        let inputs: HashSet<Bit> = inputs.flat_map(|port| port.bits.iter().copied()).collect();
        let mut drivers = HashMap::new();
        for cell in self.cells.values() {
            if !cell.kind.starts_with('$') {
                let kind = quote(&cell.kind);
                return Err(
                    cell.rejection(format!("the module `{kind}` is not in this file; add it"))
                );
            }
            let outputs = cell.port_directions.iter().filter(|(_, way)| *way == "output");
            let bits = outputs.flat_map(|(pin, _)| cell.connections.get(pin)).flatten();
            for &net in bits.filter(|bit| matches!(bit, Bit::Net(_))) {
                let other = drivers.insert(net, cell);
                if other.is_some() || inputs.contains(&net) {
                    // A plain assignment has no line, so the signal's own comes last.
                    let (name, other) = (self.name_of(net), other.unwrap_or(cell));
                    let places =
                        [&cell.attributes.src, &other.attributes.src, self.place_of(&name)];
                    return Err(Rejection::at(
                        &places.join(" "),
                        format!("`{name}` has two drivers; assign it in one place only"),
                    ));
                }
            }
        }
        Ok(drivers)
    }

    /// One of the user's names for a net: that of the narrowest signal that holds it.
    fn name_of(&self, net: Bit) -> String {
        let named = self.netnames.iter().filter(|(_, s)| s.hide_name == 0 && s.bits.contains(&net));
        let narrowest = named.min_by_key(|(name, signal)| (signal.bits.len(), name.len()));
        narrowest.map_or(NAMELESS.into(), |(name, _)| quote(name))
    }
}

impl Cell {
    fn pin(&self, name: &str) -> Bit {
        let bit = self.connections.get(name).and_then(|bits| bits.first());
        bit.copied().unwrap_or(Bit::Level('x'))
    }

    fn rejection(&self, cause: String) -> Rejection {
        Rejection::at(&self.attributes.src, cause)
    }
}

/// The message for a latch.
pub fn latch(signal: &str) -> String {
    format!("`{signal}` is a latch; give it a value on every path through its block")
}

/// Reads `design`, whose ports have been checked against `ports`.
pub fn import(name: &str, design: &Design, ports: &[Port]) -> Result<Module, Rejection> {
    let mut importer = Importer::new(design)?;
    let (mut signals, mut inputs) = (Vec::new(), Vec::new());
    let own = || ports.iter().filter_map(|port| Some((port, design.ports.get(port.name)?)));
    for (port, signal) in own().filter(|(p, _)| p.direction() == "input" && p.name != CLOCK) {
        let bits = importer.formula.variables(port.width);
        importer.values.extend(signal.bits.iter().copied().zip(bits.iter().copied()));
        inputs.extend(&bits);
        signals.push((port.name, bits));
    }
    for (port, signal) in own().filter(|(port, _)| port.direction() == "output") {
        let bits: Result<_, _> = signal.bits.iter().map(|&bit| importer.value(bit)).collect();
        signals.push((port.name, bits?));
    }
    // Reading what a flip-flop takes may come upon more flip-flops.
    let mut next = Vec::new();
    while let Some(&(cell, _)) = importer.flip_flops.get(next.len()) {
        next.push(importer.value(cell.pin("D"))?);
    }

    let mut initial = HashMap::new();
    for signal in design.netnames.values() {
        let levels = signal.bits.iter().zip(signal.attributes.init.chars().rev());
        initial.extend(levels.filter_map(|(bit, level)| Some((*bit, level.to_digit(2)? == 1))));
    }
    let Importer { formula, flip_flops, unknown, undriven, .. } = importer;
    let state: Vec<_> = flip_flops.iter().map(|&(_, q)| q).collect();
    inputs.extend(&unknown);
    signals.push((UNKNOWN, unknown));
    Ok(Module {
        name: quote(name),
        netlist: Netlist::from_formula(&formula, &inputs, (&state, &next), &signals),
        initial: flip_flops.iter().map(|(cell, _)| initial.get(&cell.pin("Q")).copied()).collect(),
        undriven: undriven.into_iter().filter(|name| name != NAMELESS).collect(),
    })
}

struct Importer<'a> {
    design: &'a Design,
    drivers: HashMap<Bit, &'a Cell>,
    formula: Formula,
    values: HashMap<Bit, Literal>,
    flip_flops: Vec<(&'a Cell, Literal)>,
    unknown: Vec<Literal>,
    undriven: BTreeSet<String>,
}

impl<'a> Importer<'a> {
    /// Naming a net takes a search, and the first few names are enough.
    const MOST_NAMED: usize = 256;

    fn new(design: &'a Design) -> Result<Importer<'a>, Rejection> {
        Ok(Importer {
            design,
            drivers: design.drivers()?,
            formula: Formula::default(),
            values: [('0', false), ('1', true)].map(|(c, b)| (Bit::Level(c), b.into())).into(),
            flip_flops: Vec::new(),
            unknown: Vec::new(),
            undriven: BTreeSet::new(),
        })
    }

    /// Depth first, with a stack of its own, since logic may be of any depth.
    fn value(&mut self, wanted: Bit) -> Result<Literal, Rejection> {
        let (mut stack, mut open) = (vec![wanted], HashSet::new());
        while let Some(&net) = stack.last() {
            if self.values.contains_key(&net) || matches!(net, Bit::Level(_)) {
                stack.pop();
                continue;
            }
            let Some(&cell) = self.drivers.get(&net) else {
                self.add_undriven(net)?;
                continue;
            };
            let pins = self.inputs_of(cell, net)?;
            let is_pending =
                |pin: &Bit| matches!(pin, Bit::Net(_)) && !self.values.contains_key(pin);
            match pins.iter().copied().find(is_pending) {
                Some(pin) if open.contains(&pin) => {
                    let names = stack.iter().rev().map(|&net| self.design.name_of(net));
                    let name = names.take(Self::MOST_NAMED).find(|name| name != NAMELESS);
                    let place = self.design.place_of(name.as_deref().unwrap_or_default());
                    return Err(Rejection::at(
                        &format!("{} {place}", cell.attributes.src),
                        format!(
                            "`{}` is in a combinational loop; put a register in that loop",
                            name.as_deref().unwrap_or(NAMELESS)
                        ),
                    ));
                }
                Some(pin) => {
                    open.insert(net);
                    stack.push(pin);
                }
                None => self.add_cell(cell, net, &pins),
            }
        }
        Ok(self.known(wanted))
    }

    /// The nets that a cell's output follows without a clock, if the cell is allowed.
    fn inputs_of(&self, cell: &Cell, output: Bit) -> Result<Vec<Bit>, Rejection> {
        let refuse =
            |cause: fn(&str) -> String| Err(cell.rejection(cause(&self.design.name_of(output))));
        let pins: &[&str] = match cell.kind.as_str() {
            "$_NOT_" | "$_BUF_" => &["A"],
            "$_AND_" | "$_OR_" | "$_XOR_" | "$_XNOR_" => &["A", "B"],
            "$_MUX_" => &["A", "B", "S"],
            "$_DFF_P_" if cell.pin("C") == self.design.ports[CLOCK].bits[0] => &[],
            "$_DFF_P_" | "$_DFF_N_" => {
                return refuse(|name| {
                    format!("`{name}` must be clocked by `posedge clk_i` itself")
                });
            }
            kind if kind.starts_with("$_DLATCH") || kind.starts_with("$_SR") => {
                return refuse(latch);
            }
            "$pow" => {
                return refuse(|_| "Yosys makes no gates of this `**`; write a product".into());
            }
            _ => return refuse(|name| format!("`{name}` is neither plain logic nor a flip-flop")),
        };
        Ok(pins.iter().map(|pin| cell.pin(pin)).collect())
    }

    fn add_cell(&mut self, cell: &'a Cell, output: Bit, pins: &[Bit]) {
        let pins: Vec<Literal> = pins.iter().map(|&pin| self.known(pin)).collect();
        let formula = &mut self.formula;
        let value = match (cell.kind.as_str(), &pins[..]) {
            ("$_NOT_", &[a]) => !a,
            (_, &[a]) => a,
            ("$_AND_", &[a, b]) => formula.and(a, b),
            ("$_OR_", &[a, b]) => formula.any([a, b]),
            ("$_XOR_", &[a, b]) => formula.xor(a, b),
            (_, &[a, b]) => !formula.xor(a, b),
            (_, &[low, high, select]) => formula.mux(select, high, low),
            _ => {
                let q = formula.variable();
                self.flip_flops.push((cell, q));
                q
            }
        };
        self.values.insert(output, value);
    }

    fn add_undriven(&mut self, net: Bit) -> Result<(), Rejection> {
        if net == self.design.ports[CLOCK].bits[0] {
            let cause = "clk_i is used as data; use it only in `always @(posedge clk_i)`";
            let user = self
                .design
                .cells
                .values()
                .find(|cell| ["A", "B", "S", "D"].iter().any(|pin| cell.pin(pin) == net));
            return Err(Rejection::at(user.map_or("", |cell| &cell.attributes.src), cause));
        }
        if self.unknown.len() < Self::MOST_NAMED {
            self.undriven.insert(self.design.name_of(net));
        }
        let value = self.known(Bit::Level('x'));
        self.values.insert(net, value);
        Ok(())
    }

    /// The value of a net that has been read, or of a level. Each use of `x` may be anything.
    fn known(&mut self, bit: Bit) -> Literal {
        self.values.get(&bit).copied().unwrap_or_else(|| {
            let value = self.formula.variable();
            self.unknown.push(value);
            value
        })
    }
}
