//! The UART's receiver: 8N1, one sample in the middle of each bit.

use crate::prelude::*;

/// Turns a serial line into bytes.
#[derive(LogicBlock, Default)]
pub struct UartRx {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// The line, which need not be synchronous.
    pub rx: Signal<In, Bit>,
    /// The byte received, while `valid` is high.
    pub data: Signal<Out, Bits<8>>,
    /// High for one clock for each byte.
    pub valid: Signal<Out, Bit>,
    /// High for one clock in place of `valid` when the stop bit is missing.
    pub framing_error: Signal<Out, Bit>,

    /// Two stages against metastability, and a third to see edges.
    history: Reg<Bits<3>>,
    receiving: Reg<Bit>,
    phase: Reg<Bits<16>>,
    /// Starts as ones. The start bit reaching the bottom says that the stop bit is next.
    shift: Reg<Bits<9>>,
    good: Reg<Bit>,
    bad: Reg<Bit>,
    line: Signal<Local, Bit>,
    middle: Const<Bits<16>>,
    last: Const<Bits<16>>,
    mask: Const<Bits<16>>,
}

impl UartRx {
    /// A receiver for bits of at least three clocks.
    pub fn new(clocks_per_bit: u32) -> Self {
        assert!(clocks_per_bit >= 3);
        Self {
            history: Reg::new(Bits::mask()),
            middle: constant((clocks_per_bit - 1) / 2),
            last: constant(clocks_per_bit - 1),
            mask: counter_mask(clocks_per_bit),
            ..Default::default()
        }
    }

    /// For a simulation: during a byte, the clocks until the next sample, or 0 just after one.
    pub(super) fn clocks_to_sample(&self) -> Option<u32> {
        let (period, middle) = (self.last.val().to_u32() + 1, self.middle.val().to_u32());
        let clocks = (middle + period - self.phase.q.val().to_u32()) % period;
        self.receiving.q.val().then_some(clocks % (period - 1))
    }

    /// For a simulation: skips clocks, at most as many as are left until the next sample.
    pub(super) fn skip(&mut self, clocks: u32) {
        if self.receiving.q.val() {
            let period = self.last.val().to_u32() + 1;
            self.phase.q.next = ((self.phase.q.val().to_u32() + clocks) % period).to_bits();
        }
    }
}

impl Logic for UartRx {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, history, receiving, phase, shift, good, bad);
        self.history.d.next = (self.history.q.val() << 1).replace_bit(0, self.rx.val());
        self.line.next = self.history.q.val().get_bit(1);
        self.good.d.next = false;
        self.bad.d.next = false;

        self.phase.d.next = (self.phase.q.val() + 1) & self.mask.val();
        if self.phase.q.val() == self.last.val() {
            self.phase.d.next = 0.into();
        }

        if !self.receiving.q.val() {
            // Only an edge starts a byte, so a line break is one error and not a run of them.
            self.receiving.d.next = self.history.q.val().get_bit(2) && !self.line.val();
            self.phase.d.next = 1.into();
            self.shift.d.next = 0x1ff.into();
        } else if self.phase.q.val() == self.middle.val() {
            if !self.shift.q.val().get_bit(0) {
                self.receiving.d.next = false;
                self.good.d.next = self.line.val();
                self.bad.d.next = !self.line.val();
            } else {
                self.shift.d.next = (self.shift.q.val() >> 1).replace_bit(8, self.line.val());
                // A start bit that is gone by its middle was a glitch.
                self.receiving.d.next = !(self.shift.q.val().all() && self.line.val());
            }
        }

        self.data.next = self.shift.q.val().get_bits::<8>(1);
        self.valid.next = self.good.q.val();
        self.framing_error.next = self.bad.q.val();
    }
}
