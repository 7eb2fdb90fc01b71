//! A run that a solver found, replayed on the netlist.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use vcd::{TimescaleUnit, Value, Writer};

use super::formula::{Formula, Literal};
use super::netlist::{Netlist, Port, Wire};
use crate::Error;
use crate::waveform::{FIRST_LINE, Recording, TOP, add_wire, change};

/// A netlist has no clock, so the waveform draws one on this port.
const CLOCK: &str = "clk_i";

/// The value of every port in each clock cycle from power-up.
pub struct Trace {
    signals: Vec<Signal>,
    cycles: usize,
}

struct Signal {
    name: String,
    /// For each cycle, from the highest bit.
    values: Vec<Vec<Value>>,
}

impl Trace {
    /// Runs `netlist` on one set of inputs a cycle. `None` unless `target` is high in the last.
    pub(super) fn replay(
        netlist: &Netlist,
        inputs: &[Vec<Literal>],
        target: Wire,
    ) -> Option<Trace> {
        let (mut state, mut reached) = (netlist.power_up_state(), false);
        let trace = Trace::of(inputs.iter().map(|inputs| {
            let cycle = netlist.evaluate(&mut Formula::default(), &state, inputs);
            (state, reached) = (netlist.state_after(&cycle), cycle.get(target) == Literal::TRUE);
            let bits = |port: &Port| port.wires.iter().map(|&wire| cycle.get(wire)).collect();
            netlist.ports.iter().map(|port| (port.name.clone(), bits(port))).collect()
        }));
        reached.then_some(trace)
    }

    /// From the same signals in each cycle: their names, and their constant bits from the lowest.
    pub(super) fn of(cycles: impl Iterator<Item = Vec<(String, Vec<Literal>)>>) -> Trace {
        let mut trace = Trace { signals: Vec::new(), cycles: 0 };
        for cycle in cycles {
            for (at, (name, bits)) in cycle.into_iter().enumerate() {
                if trace.cycles == 0 {
                    trace.signals.push(Signal { name, values: Vec::new() });
                }
                let levels = bits.iter().rev().map(|&bit| Value::from(bit == Literal::TRUE));
                trace.signals[at].values.push(levels.collect());
            }
            trace.cycles += 1;
        }
        trace
    }

    /// The clock edges that it takes to reach the last cycle.
    pub fn clocks(&self) -> usize {
        self.cycles - 1
    }

    pub(super) fn get(&self, port: &str, cycle: usize) -> u128 {
        let signal = self.signals.iter().find(|signal| signal.name == port);
        let signal = signal.unwrap_or_else(|| panic!("the trace has no port {port}"));
        signal.values[cycle].iter().fold(0, |sum, &bit| sum << 1 | u128::from(bit == Value::V1))
    }

    /// Writes it as a VCD file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let write = |file| {
            let mut file = BufWriter::new(file);
            file.write_all(FIRST_LINE.as_bytes())?;
            self.write(&mut file, Recording::at_10_mhz(path).half_period_ps)?;
            file.flush()
        };
        let written = File::create(path).and_then(write);
        written.map_err(Error::file(path))
    }

    fn write(&self, file: impl Write, half_period_ps: u64) -> io::Result<()> {
        let mut vcd = Writer::new(file);
        vcd.timescale(1, TimescaleUnit::PS)?;
        vcd.add_module(TOP)?;
        let clock = add_wire(&mut vcd, CLOCK, 1)?;
        let wires = (self.signals.iter().filter(|signal| signal.name != CLOCK))
            .map(|signal| Ok((add_wire(&mut vcd, &signal.name, signal.values[0].len())?, signal)))
            .collect::<io::Result<Vec<_>>>()?;
        vcd.upscope()?;
        vcd.enddefinitions()?;

        let time = |half_cycles: usize| half_cycles as u64 * half_period_ps;
        for cycle in 0..self.cycles {
            vcd.timestamp(time(2 * cycle))?;
            vcd.change_scalar(clock, true)?;
            for (id, Signal { values, .. }) in &wires {
                if cycle == 0 || values[cycle] != values[cycle - 1] {
                    change(&mut vcd, *id, &values[cycle])?;
                }
            }
            vcd.timestamp(time(2 * cycle + 1))?;
            vcd.change_scalar(clock, false)?;
        }
        vcd.timestamp(time(2 * self.cycles))
    }
}
