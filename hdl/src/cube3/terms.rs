//! A request's terms: the two lengths, and the budget as it runs down.

use permafrost_puzzles::cube3::reference::LONGEST;

use crate::prelude::*;

/// One shift register of seven bytes. The upper five count, and leave by the same way.
#[derive(LogicBlock, Default)]
pub struct Terms {
    pub clock: Signal<In, Clock>,
    /// Takes `byte_in` as the budget's highest byte, and moves the others down.
    pub shift: Signal<In, Bit>,
    pub byte_in: Signal<In, Bits<8>>,
    /// The budget's lowest byte.
    pub byte_out: Signal<Out, Bits<8>>,
    /// Takes one from the budget.
    pub visiting: Signal<In, Bit>,
    /// The budget is below zero.
    pub spent: Signal<Out, Bit>,
    pub wanted: Signal<Out, Bits<8>>,
    /// The longest length of any use, a clock late.
    pub longest: Signal<Out, Bits<5>>,

    lengths: Reg<Bits<16>>,
    low: Reg<Bits<16>>,
    high: Reg<Bits<24>>,
    capped: Reg<Bits<5>>,
    cap: Const<Bits<8>>,
}

impl Terms {
    pub fn new() -> Self {
        Self { cap: constant(LONGEST), ..Default::default() }
    }
}

impl Logic for Terms {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, lengths, low, high, capped);
        if self.shift.val() {
            self.high.d.next =
                (bit_cast::<24, 8>(self.byte_in.val()) << 16) | (self.high.q.val() >> 8);
            self.low.d.next = (self.high.q.val().get_bits::<16>(0) << 8) | (self.low.q.val() >> 8);
            self.lengths.d.next = (self.low.q.val() << 8) | (self.lengths.q.val() >> 8);
        } else if self.visiting.val() {
            self.low.d.next = self.low.q.val() - 1;
            if !self.low.q.val().any() {
                self.high.d.next = self.high.q.val() - 1;
            }
        }
        self.capped.d.next = self.lengths.q.val().get_bits::<5>(8);
        if self.lengths.q.val().get_bits::<8>(8) > self.cap.val() {
            self.capped.d.next = bit_cast::<5, 8>(self.cap.val());
        }

        self.byte_out.next = self.low.q.val().get_bits::<8>(0);
        self.spent.next = self.high.q.val().get_bit(23);
        self.wanted.next = self.lengths.q.val().get_bits::<8>(0);
        self.longest.next = self.capped.q.val();
    }
}
