//! Reads the tables out of the board's SPI flash, again and again, for as long as they are wanted.

use super::Tables;
use crate::prelude::*;

const RELEASE_POWER_DOWN: u32 = 0xab;
const READ_DATA: u32 = 0x03;
/// The clocks of a pass before its first bit: 4,096 to wake the flash, and 64 for the command.
const PREAMBLE_CLOCKS: usize = 4096 + 64;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Reading {
    Idle,
    Wake,
    Pause,
    Command,
    Stream,
    Deselect,
}

/// An SPI master in mode 0, at half the clock.
///
/// Each pass gives exactly as many bits as the image has, so the loader stays in step with it
/// whatever happens on the bus.
#[derive(LogicBlock, Default)]
pub struct FlashReader {
    pub clock: Signal<In, Clock>,
    pub awake: Signal<In, Bit>,
    /// When it falls, the reader stops at once.
    pub wanted: Signal<In, Bit>,

    // The flash's pins
    pub chip_select: Signal<Out, Bit>,
    pub serial_clock: Signal<Out, Bit>,
    pub to_flash: Signal<Out, Bit>,
    pub from_flash: Signal<In, Bit>,
    /// The three outputs must be driven. It falls only after the flash is deselected.
    pub driving: Signal<Out, Bit>,

    /// The image's next bit, on every second clock.
    pub data: Signal<Out, Bit>,
    pub valid: Signal<Out, Bit>,

    state: Reg<Reading>,
    running: Reg<Bit>,
    enabled: Reg<Bit>,
    clocks: Reg<Bits<22>>,
    is_last: Reg<Bit>,
    deselected: Reg<Bit>,
    pulse: Reg<Bit>,
    sent: Reg<Bit>,
    streaming: Reg<Bit>,
    received: Reg<Bit>,
    fresh: Reg<Bit>,
    place: Signal<Local, Bits<5>>,
    wake_command: Const<Bits<32>>,
    read_command: Const<Bits<32>>,
    last_but_one: Const<Bits<22>>,
}

impl FlashReader {
    /// A reader of `tables`, whose image begins at `address` in the flash.
    pub fn new(tables: &Tables, address: u32) -> Self {
        Self {
            deselected: Reg::new(true),
            wake_command: constant((RELEASE_POWER_DOWN << 24).reverse_bits()),
            read_command: constant((READ_DATA << 24 | address).reverse_bits()),
            last_but_one: constant(PREAMBLE_CLOCKS + 2 * 8 * tables.image_bytes() - 2),
            ..Default::default()
        }
    }
}

impl Logic for FlashReader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, running, enabled, clocks, is_last, deselected, pulse, sent);
        dff_setup!(self, clock, streaming, received, fresh);
        self.running.d.next = self.wanted.val() && self.awake.val();
        self.place.next = self.clocks.q.val().get_bits::<5>(1);
        self.clocks.d.next = self.clocks.q.val() + 1;
        self.is_last.d.next = self.clocks.q.val() == self.last_but_one.val();
        self.deselected.d.next = false;
        self.pulse.d.next = self.clocks.q.val().get_bit(0);
        self.sent.d.next = false;

        match self.state.q.val() {
            Reading::Idle => {
                self.deselected.d.next = true;
                self.pulse.d.next = false;
                self.clocks.d.next = 0.into();
                self.state.d.next = Reading::Wake;
            }
            // The FPGA powers the flash down when it has read its own image.
            Reading::Wake => {
                self.sent.d.next = self.wake_command.val().get_bit(self.place.val().index());
                if self.clocks.q.val().get_bits::<4>(0).all() {
                    self.state.d.next = Reading::Pause;
                }
            }
            // Over 80 microseconds at any clock that a UP5K reaches.
            Reading::Pause => {
                self.deselected.d.next = true;
                self.pulse.d.next = false;
                if self.clocks.q.val().get_bits::<12>(0).all() {
                    self.state.d.next = Reading::Command;
                }
            }
            Reading::Command => {
                self.sent.d.next = self.read_command.val().get_bit(self.place.val().index());
                if self.clocks.q.val().get_bits::<6>(0).all() {
                    self.state.d.next = Reading::Stream;
                }
            }
            Reading::Stream => {
                if self.is_last.q.val() {
                    self.state.d.next = Reading::Deselect;
                }
            }
            Reading::Deselect => {
                self.deselected.d.next = true;
                self.state.d.next = Reading::Idle;
            }
        }
        if !self.running.q.val() {
            self.state.d.next = Reading::Idle;
        }
        self.enabled.d.next = self.running.q.val()
            || !self.deselected.q.val()
            || (self.state.q.val() != Reading::Idle);

        // The flash changes its bit after a falling edge. Taking it only at the next one leaves a
        // whole period for the way through the pins and back.
        self.streaming.d.next = self.state.q.val() == Reading::Stream;
        self.fresh.d.next = self.streaming.q.val() && self.pulse.q.val();
        self.received.d.next = self.streaming.q.val() && self.from_flash.val();

        self.chip_select.next = self.deselected.q.val();
        self.serial_clock.next = self.pulse.q.val();
        self.to_flash.next = self.sent.q.val();
        self.driving.next = self.enabled.q.val();
        self.data.next = self.received.q.val();
        self.valid.next = self.fresh.q.val();
    }
}
