//! Reads the tables out of the board's SPI flash, once, at power-up.

use super::FLASH_OFFSET;
use crate::prelude::*;

const RELEASE_POWER_DOWN: u32 = 0xab;
const READ_DATA: u32 = 0x03;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Reading {
    Asleep,
    Wake,
    Pause,
    Command,
    Stream,
    Done,
}

/// An SPI master in mode 0, at half the clock. It reads enough for the largest image.
#[derive(LogicBlock, Default)]
pub struct FlashReader {
    pub clock: Signal<In, Clock>,
    pub awake: Signal<In, Bit>,

    // The flash's pins
    pub chip_select: Signal<Out, Bit>,
    pub serial_clock: Signal<Out, Bit>,
    pub to_flash: Signal<Out, Bit>,
    pub from_flash: Signal<In, Bit>,

    /// The image's next bit, on every second clock.
    pub data: Signal<Out, Bit>,
    pub valid: Signal<Out, Bit>,

    state: Reg<Reading>,
    clocks: Reg<Bits<22>>,
    deselected: Reg<Bit>,
    pulse: Reg<Bit>,
    sent: Reg<Bit>,
    streaming: Reg<Bit>,
    received: Reg<Bit>,
    fresh: Reg<Bit>,
    place: Signal<Local, Bits<5>>,
    wake_command: Const<Bits<32>>,
    read_command: Const<Bits<32>>,
}

impl FlashReader {
    /// If the tables are `in_place`, as in most simulations, it has nothing left to do.
    pub fn new(in_place: bool) -> Self {
        Self {
            state: Reg::new(if in_place { Reading::Done } else { Reading::Asleep }),
            deselected: Reg::new(true),
            wake_command: constant((RELEASE_POWER_DOWN << 24).reverse_bits()),
            read_command: constant((READ_DATA << 24 | FLASH_OFFSET as u32).reverse_bits()),
            ..Default::default()
        }
    }
}

impl Logic for FlashReader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, clocks, deselected, pulse, sent, streaming, received, fresh);
        self.place.next = self.clocks.q.val().get_bits::<5>(1);
        self.clocks.d.next = self.clocks.q.val() + 1;
        self.deselected.d.next = false;
        self.sent.d.next = false;

        match self.state.q.val() {
            Reading::Asleep => {
                self.deselected.d.next = true;
                self.clocks.d.next = 0.into();
                if self.awake.val() {
                    self.state.d.next = Reading::Wake;
                }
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
            // Two clocks for each bit of the SPRAMs, and more than the pause and the trailer take.
            Reading::Stream => {
                if self.clocks.q.val().get_bit(21) && self.clocks.q.val().get_bit(13) {
                    self.state.d.next = Reading::Done;
                }
            }
            Reading::Done => {
                self.deselected.d.next = true;
                self.clocks.d.next = 0.into();
            }
        }
        self.pulse.d.next = self.clocks.q.val().get_bit(0)
            && (self.state.q.val() != Reading::Pause)
            && (self.state.q.val() != Reading::Done);

        // The flash changes its bit after a falling edge. Taking it only at the next one leaves a
        // whole period for the way through the pins and back.
        self.streaming.d.next = self.state.q.val() == Reading::Stream;
        self.fresh.d.next = self.streaming.q.val() && self.pulse.q.val();
        self.received.d.next = self.streaming.q.val() && self.from_flash.val();

        self.chip_select.next = self.deselected.q.val();
        self.serial_clock.next = self.pulse.q.val();
        self.to_flash.next = self.sent.q.val();
        self.data.next = self.received.q.val();
        self.valid.next = self.fresh.q.val();
    }
}
