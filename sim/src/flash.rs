//! A model of the board's SPI flash, after Winbond's W25Q128JV. It shares no code with the
//! gateware.
//!
//! It knows Release Power-down (ABh) and Read Data (03h), and starts powered down, as an iCE40
//! leaves it. Like the part, it ignores any other command, and its pin is then pulled up.

use std::ops::Range;

use permafrost_hdl::board::Board;
use permafrost_hdl::top::Top;
use rust_hdl::prelude::{Block, Logic, Probe};

use crate::{Circuit, Error, Pins};

/// tRES1: after ABh, the part must stay deselected for this long.
const WAKING_SECONDS: f64 = 3e-6;

/// The part, seen from its pins.
#[derive(Default)]
struct Flash {
    contents: Vec<u8>,
    /// When it was told to wake.
    released_at: Option<f64>,
    /// It was selected too early or while asleep.
    asleep: bool,
    selected: bool,
    clock: bool,
    /// Rising edges since it was selected, and the bits of the first 32.
    edges: usize,
    received: u32,
    output: Option<bool>,
}

impl Flash {
    /// A flash that is erased but for `contents` at `offset`.
    fn new(offset: u32, contents: &[u8]) -> Flash {
        Flash { contents: [&vec![0xff; offset as usize], contents].concat(), ..Flash::default() }
    }

    /// Takes the levels of /CS, CLK and DI at a time in seconds, and gives that of DO.
    fn pins(&mut self, now: f64, [deselect, clock, input]: [bool; 3]) -> bool {
        match (self.selected, !deselect) {
            (false, true) => {
                self.asleep = self.released_at.is_none_or(|at| now < at + WAKING_SECONDS);
                (self.edges, self.received) = (0, 0);
            }
            (true, false) => {
                if self.asleep && (self.edges, self.received) == (8, 0xab) {
                    self.released_at = Some(now);
                }
                self.output = None;
            }
            (true, true) if clock && !self.clock => {
                if self.edges < 32 {
                    self.received = self.received << 1 | u32::from(input);
                }
                self.edges += 1;
            }
            (true, true) if self.clock && !clock => self.output = self.next_bit(),
            _ => {}
        }
        (self.selected, self.clock) = (!deselect, clock);
        self.output.unwrap_or(true)
    }

    fn next_bit(&self) -> Option<bool> {
        let sent = self.edges.checked_sub(32)?;
        let address = (self.received as usize + sent / 8) % (1 << 24);
        let byte = self.contents.get(address).unwrap_or(&0xff);
        (!self.asleep && self.received >> 24 == 0x03).then_some(byte << (sent % 8) & 0x80 != 0)
    }
}

/// A top level that has the flash's pins.
pub struct FlashTop(pub Top);

/// The UART's and the LEDs' pins come first, as in [`Top`]. Verilator writes `$` as `__024`.
const PORTS: [&str; 8] = [
    "rx_i",
    "tx_o",
    "led_busy_o",
    "led_done_o",
    "flash_cs_o__0240",
    "flash_clock_o__0240",
    "flash_data_o__0240",
    "flash_data_i__0240",
];
const DONE_LED: usize = 3;
const SELECT: usize = 4;
const CLOCK: usize = 5;
const TO_FLASH: usize = 6;
const FROM_FLASH: usize = 7;

impl Pins for FlashTop {
    const CLOCK: &'static str = Top::CLOCK;
    const PORTS: &'static [&'static str] = &PORTS;

    fn set_clock(&mut self, level: bool) {
        self.0.set_clock(level);
    }

    fn write(&mut self, port: usize, value: &[u32]) {
        match port {
            FROM_FLASH => self.0.flash_data_i[0].next = value[0] == 1,
            _ => self.0.write(port, value),
        }
    }

    fn read(&self, port: usize, value: &mut [u32]) {
        match port {
            SELECT => value[0] = self.0.flash_cs_o[0].val().into(),
            CLOCK => value[0] = self.0.flash_clock_o[0].val().into(),
            TO_FLASH => value[0] = self.0.flash_data_o[0].val().into(),
            _ => self.0.read(port, value),
        }
    }
}

impl Logic for FlashTop {
    fn update(&mut self) {}
}

impl Block for FlashTop {
    fn connect_all(&mut self) {
        self.0.connect_all();
    }

    fn update_all(&mut self) {
        self.0.update_all();
    }

    fn has_changed(&self) -> bool {
        self.0.has_changed()
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.0.accept(name, probe);
    }
}

/// Another chip that drives the flash's bus for a while, and overpowers the FPGA.
#[derive(Clone, Debug, Default)]
pub struct Disturbance {
    /// When, in clock cycles since power-up.
    pub cycles: Range<u64>,
    /// The levels that it forces on /CS, CLK, DI and DO.
    pub levels: [Option<bool>; 4],
}

/// A running [`FlashTop`] with a flash on those pins.
pub struct Wired {
    chip: Box<dyn Circuit>,
    flash: Flash,
    disturbance: Disturbance,
    /// As on the iCEBreaker V1.1a, a low level on the second LED selects a PSRAM that spoils DO.
    has_psram: bool,
    level: bool,
    cycles: u64,
    clock_hz: f64,
}

impl Wired {
    /// The flash holds `contents` where `board` keeps its image.
    pub fn new(
        chip: Box<dyn Circuit>,
        board: &Board,
        contents: &[u8],
        disturbance: Disturbance,
    ) -> Wired {
        Wired {
            chip,
            flash: Flash::new(board.flash_offset(), contents),
            disturbance,
            has_psram: board.may_select_psram(1),
            level: false,
            cycles: 0,
            clock_hz: board.clock_hz().into(),
        }
    }
}

impl Circuit for Wired {
    fn ports(&self) -> &'static [&'static str] {
        self.chip.ports()
    }

    fn write(&mut self, port: usize, value: &[u32]) {
        self.chip.write(port, value);
    }

    fn read(&mut self, port: usize, value: &mut [u32]) {
        self.chip.read(port, value);
    }

    /// The flash answers an edge a whole clock late, which is more than it and the pins take.
    fn tick(&mut self) {
        let [select, clock, data, psram_idle] = [SELECT, CLOCK, TO_FLASH, DONE_LED].map(|port| {
            let mut level = [0];
            self.chip.read(port, &mut level);
            level == [1]
        });
        self.chip.tick();
        self.cycles += 1;
        let Disturbance { cycles, levels } = &self.disturbance;
        let line = |index: usize, own| {
            levels[index].filter(|_| cycles.contains(&self.cycles)).unwrap_or(own)
        };
        let levels = [line(0, select), line(1, clock), line(2, data)];
        let level = self.flash.pins(self.cycles as f64 / self.clock_hz, levels);
        let level = line(3, level && (psram_idle || !self.has_psram));
        if level != self.level {
            self.level = level;
            self.chip.write(FROM_FLASH, &[level.into()]);
        }
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.chip.finish()
    }

    fn spram_image(&mut self) -> Option<Vec<u16>> {
        self.chip.spram_image()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One transfer in mode 0, all at one moment. Gives the bytes that came back.
    fn transfer(flash: &mut Flash, microseconds: f64, bytes: &[u8]) -> Vec<u8> {
        let mut pins = |levels| flash.pins(microseconds * 1e-6, levels);
        let mut exchange = |byte: u8| {
            (0..8).rev().fold(0, |read, bit| {
                pins([false, false, byte >> bit & 1 == 1]);
                read << 1 | u8::from(pins([false, true, byte >> bit & 1 == 1]))
            })
        };
        let read = bytes.iter().map(|&byte| exchange(byte)).collect();
        pins([true, false, false]);
        read
    }

    #[test]
    fn it_reads_only_after_it_was_woken_and_given_time() {
        let mut flash = Flash::new(0, &[0x12, 0x34, 0x56]);
        let read = [0x03, 0, 0, 1, 0, 0, 0];
        assert_eq!(transfer(&mut flash, 0.0, &read), [0xff; 7]);
        transfer(&mut flash, 10.0, &[0xab]);
        assert_eq!(transfer(&mut flash, 12.9, &read), [0xff; 7]);
        assert_eq!(transfer(&mut flash, 13.1, &read)[3..], [0xff, 0x34, 0x56, 0xff]);
        assert_eq!(transfer(&mut flash, 20.0, &[0x0c, 0, 0, 1, 0]), [0xff; 5]);
    }
}
