//! Carries bytes between a pseudo-terminal and a simulated board's UART.
//!
//! The board's clock runs only while it has something to do. Even so it is far slower than a real
//! one, while a client's deadlines are in real time; the relay makes up for that in two places.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::ESCAPE;
use permafrost_sim::SimulatedBoard;

use super::terminal::Terminal;
use crate::Watch;

/// Cycles between two looks at the terminal.
const SLICE_CYCLES: u64 = 64;
/// Bytes that are put on the wire at once.
const BURST_BYTES: usize = 4;
/// Bytes that may wait for the wire. Beyond that a client's writes block.
const MAX_BACKLOG: usize = 16_384;
/// What is kept of the backlog when a new client arrives: enough for a few short requests.
const INHERITED_BYTES: usize = 64;
const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(10);
const IDLE_WAIT: Duration = Duration::from_millis(20);

pub struct Relay {
    pub board: SimulatedBoard,
    terminal: Terminal,
    chip_baud: u32,
    led_on: bool,
    /// Cycles without any sign of life after which the chip has no more to say.
    settling_cycles: u64,
    /// Bytes for the chip, each with the rate that the client had set for it.
    backlog: VecDeque<(u32, u8)>,
    line_baud: u32,
    active_until: u64,
    written_at: Instant,
    /// The last byte written was the first of an escaped pair.
    escaped: bool,
}

impl Relay {
    pub fn new(board: SimulatedBoard, design: &Design, terminal: Terminal) -> Relay {
        Relay {
            board,
            terminal,
            chip_baud: design.baud,
            led_on: design.board.led_on,
            settling_cycles: 256 + 40 * u64::from(design.board.clock_hz() / design.baud),
            backlog: VecDeque::new(),
            line_baud: design.baud,
            active_until: 0,
            written_at: Instant::now(),
            escaped: false,
        }
    }

    /// Does a little work, or waits a little for some.
    pub fn step(&mut self, watch: &Watch) -> io::Result<()> {
        let idle = self.is_quiet() && self.backlog.is_empty();
        self.listen(if idle { IDLE_WAIT } else { Duration::ZERO })?;
        self.feed(watch);
        if self.is_quiet() {
            return Ok(());
        }
        self.board.run(SLICE_CYCLES);
        let mut bytes = Vec::new();
        self.board.receive(&mut bytes, Duration::ZERO);

        let receiving = self.board.is_sending();
        if receiving || !bytes.is_empty() || self.board.pin("led_busy_o") == self.led_on {
            self.active_until = self.board.cycles() + self.settling_cycles;
        }
        // Shifting in one long request can take a simulator seconds, which a client would take for
        // silence. The protocol's heartbeat asks it to wait.
        let overdue = self.written_at.elapsed() > HEARTBEAT_INTERVAL;
        if receiving
            && overdue
            && bytes.is_empty()
            && !self.escaped
            && self.line_baud == self.chip_baud
        {
            bytes = vec![ESCAPE; 2];
        }
        for &byte in &bytes {
            self.escaped = byte == ESCAPE && !self.escaped;
        }
        if !bytes.is_empty() {
            self.written_at = Instant::now();
            self.terminal.write(&bytes)?;
        }
        Ok(())
    }

    fn is_quiet(&self) -> bool {
        !self.board.is_sending() && self.board.cycles() >= self.active_until
    }

    fn listen(&mut self, timeout: Duration) -> io::Result<()> {
        self.terminal.wait(timeout)?;
        // A real wire would long since have finished with the last client's bytes.
        if self.terminal.newly_opened() {
            self.backlog.truncate(INHERITED_BYTES);
            self.backlog.retain(|&(baud, _)| baud == self.chip_baud);
        }
        if self.backlog.len() < MAX_BACKLOG {
            let mut buffer = [0; 4096];
            let bytes = self.terminal.read(&mut buffer)?;
            if !bytes.is_empty() {
                let baud = self.terminal.baud().unwrap_or(self.chip_baud);
                self.backlog.extend(bytes.iter().map(|&byte| (baud, byte)));
            }
        }
        Ok(())
    }

    /// A change of rate waits until the chip has answered what was sent at the old one.
    fn feed(&mut self, watch: &Watch) {
        let Some(&(baud, _)) = self.backlog.front() else {
            return;
        };
        if baud != self.line_baud && self.is_quiet() {
            if self.line_baud == self.chip_baud {
                let chip_baud = self.chip_baud;
                watch.notice(format!(
                    "a client sends at {baud} baud, but the board runs at {chip_baud}"
                ));
            }
            self.line_baud = baud;
            // A much slower client garbles just as well at an eighth of the rate, and far sooner.
            self.board.set_host_baud(baud.max(self.chip_baud / 8).into());
        }
        if !self.board.is_sending() {
            let burst = self.backlog.iter().take(BURST_BYTES);
            let burst = burst.map_while(|&(baud, byte)| (baud == self.line_baud).then_some(byte));
            let burst: Vec<u8> = burst.collect();
            self.board.send(&burst);
            self.backlog.drain(..burst.len());
        }
    }
}
