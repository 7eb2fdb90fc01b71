//! A whole board, seen as a host sees one: bytes in and bytes out.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use permafrost_hdl::design::Design;
use permafrost_hdl::top::{Top, WAKE_CYCLES};
use permafrost_puzzles::watch::Watch;

use crate::circuit::pins;
use crate::flash::{Disturbance, FlashTop, Wired};
use crate::save_file::SaveFile;
use crate::skipper::Skipper;
use crate::stepper::Stepper;
use crate::uart::{Receiver, Sender};
use crate::verilator::{Model, Source};
use crate::waveform::Recording;
use crate::{Circuit, Error, Simulator};

pins!(Top, clk_i, [rx_i, tx_o, led_busy_o, led_done_o]);

/// Bytes on their way through USB, each with the cycle in which it arrives.
type Delayed = VecDeque<(u64, u8)>;

/// The gateware's top level, with a UART model on its pins. Time passes only while it is run.
pub struct SimulatedBoard {
    circuit: Box<dyn Circuit>,
    rx_pin: usize,
    tx_pin: usize,
    rx_level: bool,
    sender: Sender,
    receiver: Receiver,
    to_chip: Delayed,
    to_host: Delayed,
    clock_hz: f64,
    bit_cycles: f64,
    one_way_cycles: u64,
    cycles: u64,
}

impl SimulatedBoard {
    /// Powers up `design`, with the tables that the chip would build or load already in its SPRAM.
    pub fn start(design: &Design, simulator: Simulator, vcd: Option<&Path>) -> Result<Self, Error> {
        Self::start_with_spram(design, simulator, vcd, &design.spram_image())
    }

    /// Powers up `design` with any words in its SPRAM.
    pub fn start_with_spram(
        design: &Design,
        simulator: Simulator,
        vcd: Option<&Path>,
        spram: &[u16],
    ) -> Result<Self, Error> {
        match simulator {
            Simulator::Verilator => Self::from_verilog(
                design,
                design.verilog_over(spram),
                vcd,
                spram,
                &Watch::default(),
            ),
            Simulator::RustHdl => {
                let recording = vcd.map(|path| Recording::new(path, design.board.clock_hz()));
                let stepper = Stepper::new(design.top(spram), recording)?;
                vcd.map_or(Ok(()), |vcd| SaveFile::of(stepper.block()).write(vcd, simulator))?;
                Ok(match vcd {
                    Some(_) => Self::around(Box::new(stepper), design),
                    None => Self::around(Box::new(Skipper::new(stepper)), design),
                })
            }
        }
    }

    /// As [`SimulatedBoard::start`] in Verilator, whose compilation `watch` follows.
    pub fn verilated(design: &Design, vcd: Option<&Path>, watch: &Watch) -> Result<Self, Error> {
        let spram = design.spram_image();
        Self::from_verilog(design, design.verilog_over(&spram), vcd, &spram, watch)
    }

    /// Powers up `design` as a real board does: with empty SPRAM, and `flash` in its flash.
    pub fn power_up(
        design: &Design,
        simulator: Simulator,
        vcd: Option<&Path>,
        flash: &[u8],
    ) -> Result<Self, Error> {
        Self::power_up_disturbed(design, simulator, vcd, (flash, Disturbance::default()))
    }

    /// As [`SimulatedBoard::power_up`], while something else drives the flash's bus.
    pub(crate) fn power_up_disturbed(
        design: &Design,
        simulator: Simulator,
        vcd: Option<&Path>,
        flash: (&[u8], Disturbance),
    ) -> Result<Self, Error> {
        if simulator == Simulator::Verilator {
            Self::power_up_verilog(design, design.verilog(), vcd, flash, &Watch::default())
        } else if design.flash_tables().is_none() {
            Self::start_with_spram(design, simulator, vcd, &[])
        } else {
            let recording = vcd.map(|path| Recording::new(path, design.board.clock_hz()));
            let stepper = Stepper::new(FlashTop(design.top(&[])), recording)?;
            Ok(Self::beside_flash(Box::new(stepper), design, flash))
        }
    }

    /// As [`SimulatedBoard::power_up`], for any Verilog that has the top level's ports.
    pub(crate) fn power_up_verilog(
        design: &Design,
        verilog: String,
        vcd: Option<&Path>,
        flash: (&[u8], Disturbance),
        watch: &Watch,
    ) -> Result<Self, Error> {
        if design.flash_tables().is_none() {
            return Self::from_verilog(design, verilog, vcd, &[], watch);
        }
        let recording = vcd.map(|path| Recording::new(path, design.board.clock_hz()));
        let source = Source { watch: watch.clone(), ..Source::of::<FlashTop>(verilog) };
        Ok(Self::beside_flash(Box::new(Model::start(&source, recording)?), design, flash))
    }

    fn beside_flash(
        chip: Box<dyn Circuit>,
        design: &Design,
        (flash, disturbance): (&[u8], Disturbance),
    ) -> Self {
        Self::around(Box::new(Wired::new(chip, design.board, flash, disturbance)), design)
    }

    /// Powers up any Verilog that has the top level's ports, in Verilator.
    pub(crate) fn from_verilog(
        design: &Design,
        verilog: String,
        vcd: Option<&Path>,
        spram: &[u16],
        watch: &Watch,
    ) -> Result<Self, Error> {
        let recording = vcd.map(|path| Recording::new(path, design.board.clock_hz()));
        let source = Source { watch: watch.clone(), ..Source::of::<Top>(verilog) };
        let mut model = Model::start(&source, recording)?;
        vcd.map_or(Ok(()), |vcd| SaveFile::of(&design.top(&[])).write(vcd, Simulator::Verilator))?;
        model.fill_spram(spram);
        // Whole bits, so that the chip's bytes leave in the same cycles as in the other simulator.
        let checking: usize = design.engines.iter().map(|e| e.checking_cycles(design.board)).sum();
        let bit = (design.board.clock_hz() + design.baud / 2) / design.baud;
        model.set("rx_i", 1);
        model.run_unrecorded(checking.next_multiple_of(bit as usize));
        Ok(Self::around(Box::new(model), design))
    }

    fn around(mut circuit: Box<dyn Circuit>, design: &Design) -> Self {
        circuit.set("rx_i", 1);
        let clock_hz = f64::from(design.board.clock_hz());
        let mut board = SimulatedBoard {
            rx_pin: circuit.port("rx_i"),
            tx_pin: circuit.port("tx_o"),
            circuit,
            rx_level: true,
            sender: Sender::default(),
            receiver: Receiver::default(),
            to_chip: Delayed::new(),
            to_host: Delayed::new(),
            clock_hz,
            bit_cycles: clock_hz / f64::from(design.baud),
            one_way_cycles: 0,
            cycles: 0,
        };
        // No real host speaks within microseconds of power-up. The few more let the chip see an
        // idle line.
        board.run(u64::from(WAKE_CYCLES) + 8);
        board
    }

    /// Sets the host's baud rate, which need not be the chip's.
    pub fn set_host_baud(&mut self, baud: f64) {
        self.bit_cycles = self.clock_hz / baud;
    }

    /// The host's baud rate.
    pub fn host_baud(&self) -> f64 {
        self.clock_hz / self.bit_cycles
    }

    /// Delays every byte by half of `round_trip` in each direction, as USB does.
    pub fn set_round_trip(&mut self, round_trip: Duration) {
        self.one_way_cycles = self.cycles_in(round_trip / 2);
    }

    /// The delay that [`SimulatedBoard::set_round_trip`] set.
    pub fn round_trip(&self) -> Duration {
        self.duration_of(2 * self.one_way_cycles)
    }

    /// Queues bytes for the chip. They go out back to back.
    pub fn send(&mut self, bytes: &[u8]) {
        let due = self.cycles + self.one_way_cycles;
        self.to_chip.extend(bytes.iter().map(|&byte| (due, byte)));
    }

    /// Runs until bytes reach the host, and appends them, or until `timeout` has passed.
    pub fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) {
        let deadline = self.cycles + self.cycles_in(timeout).max(1);
        while self.cycles < deadline && self.to_host.front().is_none_or(|b| b.0 > self.cycles) {
            self.run(1);
        }
        while let Some(byte) = arrived(&mut self.to_host, self.cycles) {
            bytes.push(byte);
        }
    }

    /// Runs for a number of clock cycles. Bytes from the chip wait to be received.
    pub fn run(&mut self, cycles: u64) {
        for _ in 0..cycles {
            let next = || arrived(&mut self.to_chip, self.cycles);
            let level = self.sender.level(self.cycles as f64, self.bit_cycles, next);
            self.cycle(level);
        }
    }

    /// Sends what is queued, then holds the line low for `duration`.
    pub fn line_break(&mut self, duration: Duration) {
        while self.is_sending() {
            self.run(1);
        }
        for _ in 0..self.cycles_in(duration) {
            self.cycle(false);
        }
    }

    /// Whether bytes for the chip are still on their way.
    pub fn is_sending(&self) -> bool {
        !self.to_chip.is_empty() || !self.sender.is_idle()
    }

    /// The level on one of the top level's pins.
    pub fn pin(&mut self, name: &str) -> bool {
        self.circuit.get(name) == 1
    }

    /// What the SPRAMs hold. Only Verilator can tell.
    pub fn spram_image(&mut self) -> Option<Vec<u16>> {
        self.circuit.spram_image()
    }

    /// Clock cycles since power-up.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// Those of them that needed no simulating, because only the UART's timers ran.
    pub fn skipped_cycles(&self) -> u64 {
        self.circuit.skipped_cycles()
    }

    /// Simulated time since power-up.
    pub fn elapsed(&self) -> Duration {
        self.duration_of(self.cycles)
    }

    /// Completes the waveform, and reports any failure to write it.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.circuit.finish()
    }

    fn cycle(&mut self, rx_level: bool) {
        if rx_level != self.rx_level {
            self.rx_level = rx_level;
            self.circuit.write(self.rx_pin, &[rx_level.into()]);
        }
        self.circuit.tick();
        self.cycles += 1;
        let mut tx_level = [0];
        self.circuit.read(self.tx_pin, &mut tx_level);
        let now = self.cycles as f64;
        if let Some(byte) = self.receiver.watch(now, self.bit_cycles, tx_level == [1]) {
            self.to_host.push_back((self.cycles + self.one_way_cycles, byte));
        }
    }

    fn cycles_in(&self, duration: Duration) -> u64 {
        (duration.as_secs_f64() * self.clock_hz).ceil() as u64
    }

    fn duration_of(&self, cycles: u64) -> Duration {
        Duration::from_secs_f64(cycles as f64 / self.clock_hz)
    }
}

fn arrived(queue: &mut Delayed, now: u64) -> Option<u8> {
    let &(due, byte) = queue.front()?;
    (due <= now).then(|| queue.pop_front()).map(|_| byte)
}
