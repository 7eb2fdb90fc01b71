//! From a request's bytes to rows of lights.

use crate::prelude::*;

/// Takes a byte for each row, or two on a wide board. While `run` is high it takes every byte.
#[derive(LogicBlock, Default)]
pub struct Reader {
    pub clock: Signal<In, Clock>,
    pub run: Signal<In, Bit>,
    pub wide: Signal<In, Bit>,
    /// Takes `register_row` in place of bytes. That lasts two clocks, in which it settles.
    pub from_register: Signal<In, Bit>,
    pub register_row: Signal<In, Bits<16>>,

    // See `EnginePort`
    pub rx_data: Signal<In, Bits<8>>,
    pub rx_valid: Signal<In, Bit>,
    pub rx_done: Signal<In, Bit>,

    /// From the next clock on, `row` is whole.
    pub complete: Signal<Out, Bit>,
    pub row: Signal<Out, Bits<16>>,
    /// Unless `complete`: the payload has run out; with `halfway`, between the bytes of a row.
    pub ended: Signal<Out, Bit>,
    pub halfway: Signal<Out, Bit>,

    lights: Reg<Bits<16>>,
    has_low: Reg<Bit>,
}

impl Logic for Reader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, lights, has_low);
        self.complete.next = self.rx_valid.val() && !self.wide.val() && !self.from_register.val();
        self.ended.next = self.rx_done.val() && !self.from_register.val();
        if self.has_low.q.val() {
            self.complete.next = self.rx_valid.val() || self.from_register.val();
        }
        self.has_low.d.next = self.run.val()
            && !self.complete.val()
            && (self.has_low.q.val() || self.rx_valid.val() || self.from_register.val());

        if self.run.val() && self.from_register.val() {
            self.lights.d.next = self.register_row.val();
        } else if self.run.val() && self.has_low.q.val() {
            self.lights.d.next =
                (bit_cast::<16, 8>(self.rx_data.val()) << 8) | (self.lights.q.val() & 255);
        } else if self.run.val() {
            self.lights.d.next = bit_cast::<16, 8>(self.rx_data.val());
        }
        self.row.next = self.lights.q.val();
        self.halfway.next = self.has_low.q.val();
    }
}
