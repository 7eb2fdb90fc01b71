//! The UART's transmitter: 8N1, with no gap between bytes.

use crate::prelude::*;

/// Turns bytes into a serial line.
#[derive(LogicBlock, Default)]
pub struct UartTx {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// The byte to send.
    pub data: Signal<In, Bits<8>>,
    /// Offers `data`.
    pub valid: Signal<In, Bit>,
    /// High for the clock in which `data` is taken.
    pub take: Signal<Out, Bit>,
    /// The line.
    pub tx: Signal<Out, Bit>,

    phase: Reg<Bits<16>>,
    next_bit: Reg<Bit>,
    /// The data bits under the stop bit; zero once that is on the line.
    shift: Reg<Bits<9>>,
    next_byte: Reg<Bit>,
    line: Reg<Bit>,
    wrap: Signal<Local, Bit>,
    last: Const<Bits<16>>,
    mask: Const<Bits<16>>,
}

impl UartTx {
    /// A transmitter for bits of at least two clocks.
    pub fn new(clocks_per_bit: u32) -> Self {
        assert!(clocks_per_bit >= 2);
        Self {
            line: Reg::new(true),
            last: constant(clocks_per_bit - 1),
            mask: counter_mask(clocks_per_bit),
            ..Default::default()
        }
    }

    /// For a simulation: the clocks until the next bit is due, or 0 just after one was.
    pub(super) fn clocks_to_bit(&self) -> u32 {
        let last = self.last.val().to_u32();
        (last - self.phase.q.val().to_u32()) % last
    }

    /// For a simulation: skips clocks, at most as many as are left until the next bit.
    pub(super) fn skip(&mut self, clocks: u32) {
        self.phase.q.next = (self.phase.q.val().to_u32() + clocks).to_bits();
    }
}

impl Logic for UartTx {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, phase, next_bit, shift, next_byte, line);
        self.wrap.next = self.phase.q.val() == self.last.val();
        self.phase.d.next = (self.phase.q.val() + 1) & self.mask.val();
        if self.wrap.val() {
            self.phase.d.next = 0.into();
        }
        self.next_bit.d.next = self.wrap.val() && self.shift.q.val().any();
        self.next_byte.d.next = self.wrap.val() && !self.shift.q.val().any();

        self.take.next = self.next_byte.q.val() && self.valid.val();
        if self.take.val() {
            self.line.d.next = false;
            self.shift.d.next = bit_cast::<9, 8>(self.data.val()) | 0x100;
        } else if self.next_bit.q.val() {
            self.line.d.next = self.shift.q.val().get_bit(0);
            self.shift.d.next = self.shift.q.val() >> 1;
        }
        self.tx.next = self.line.q.val();
    }
}
