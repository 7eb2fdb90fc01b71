//! A run that a solver found, replayed on the netlist.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use vcd::{TimescaleUnit, Writer};

use super::formula::{Formula, Literal};
use super::netlist::{Netlist, Wire};
use crate::Error;
use crate::waveform::{FIRST_LINE, Recording, TOP, add_wire, binary, change};

/// A netlist has no clock, so the waveform draws one on this port.
const CLOCK: &str = "clk_i";

/// The value of every port in each clock cycle from power-up.
pub struct Trace {
    signals: Vec<Signal>,
    cycles: usize,
}

struct Signal {
    name: String,
    width: usize,
    values: Vec<u128>,
}

impl Trace {
    /// Runs `netlist` on one set of inputs a cycle. `None` unless `target` is high in the last.
    pub(super) fn replay(
        netlist: &Netlist,
        inputs: &[Vec<Literal>],
        target: Wire,
    ) -> Option<Trace> {
        let signals = netlist.ports.iter().map(|port| Signal {
            name: port.name.clone(),
            width: port.wires.len(),
            values: Vec::new(),
        });
        let mut signals: Vec<Signal> = signals.collect();
        let (mut state, mut reached) = (netlist.power_up_state(), false);
        for inputs in inputs {
            let cycle = netlist.evaluate(&mut Formula::default(), &state, inputs);
            let is_high = |wire| cycle.get(wire) == Literal::TRUE;
            for (signal, port) in signals.iter_mut().zip(&netlist.ports) {
                let append = |value, &wire| value << 1 | u128::from(is_high(wire));
                signal.values.push(port.wires.iter().rfold(0, append));
            }
            (state, reached) = (netlist.state_after(&cycle), is_high(target));
        }
        let cycles = inputs.len();
        reached.then_some(Trace { signals, cycles })
    }

    /// The clock edges that it takes to reach the last cycle.
    pub fn clocks(&self) -> usize {
        self.cycles - 1
    }

    pub(super) fn get(&self, port: &str, cycle: usize) -> u128 {
        let signal = self.signals.iter().find(|signal| signal.name == port);
        let signal = signal.unwrap_or_else(|| panic!("the trace has no port {port}"));
        signal.values[cycle]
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
            .map(|signal| Ok((add_wire(&mut vcd, &signal.name, signal.width)?, signal)))
            .collect::<io::Result<Vec<_>>>()?;
        vcd.upscope()?;
        vcd.enddefinitions()?;

        let time = |half_cycles: usize| half_cycles as u64 * half_period_ps;
        for cycle in 0..self.cycles {
            vcd.timestamp(time(2 * cycle))?;
            vcd.change_scalar(clock, true)?;
            for (id, Signal { width, values, .. }) in &wires {
                if cycle == 0 || values[cycle] != values[cycle - 1] {
                    change(&mut vcd, *id, &binary(values[cycle], *width))?;
                }
            }
            vcd.timestamp(time(2 * cycle + 1))?;
            vcd.change_scalar(clock, false)?;
        }
        vcd.timestamp(time(2 * self.cycles))
    }
}
