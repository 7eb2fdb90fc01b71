//! Counts the set bits of a row.

use std::array;

use crate::prelude::*;

/// `count` follows `row` by two clocks.
#[derive(LogicBlock, Default)]
pub struct Ones {
    pub clock: Signal<In, Clock>,
    pub row: Signal<In, Bits<16>>,
    pub count: Signal<Out, Bits<5>>,

    nibbles: [Lookup<4, 4>; 4],
    low: Reg<Bits<4>>,
    high: Reg<Bits<4>>,
    total: Reg<Bits<5>>,
}

impl Ones {
    pub fn new() -> Self {
        Self {
            nibbles: array::from_fn(|_| lookup((0..16).map(u32::count_ones))),
            ..Default::default()
        }
    }
}

impl Logic for Ones {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, low, high, total);
        for n in 0..4 {
            self.nibbles[n].address.next = self.row.val().get_bits::<4>(4 * n);
        }
        self.low.d.next = self.nibbles[0].data.val() + self.nibbles[1].data.val();
        self.high.d.next = self.nibbles[2].data.val() + self.nibbles[3].data.val();
        self.total.d.next =
            bit_cast::<5, 4>(self.low.q.val()) + bit_cast::<5, 4>(self.high.q.val());
        self.count.next = self.total.q.val();
    }
}
