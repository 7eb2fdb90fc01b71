//! The outer search: the choices of b, c, g, h and i for which `13b/c + gh/i` is whole.

use permafrost_puzzles::snake::{DIGITS, FACTOR_OF_B, Quotient};

use super::sieve::Sieve;
use super::table::Table;
use crate::prelude::*;

/// One quotient is rounded up and the other down. They sum to a whole number exactly when both
/// were rounded by the same fraction, so the test needs neither a divider nor a multiplier.
#[derive(LogicBlock, Default)]
pub struct Fractions {
    pub clock: Signal<In, Clock>,
    pub run: Signal<In, Bit>,
    pub found: Signal<Out, Bit>,
    /// b, c, g, h and i, then the remnant.
    pub digits: [Signal<Out, Bits<4>>; 9],
    /// `13b/c + gh/i`.
    pub sum: Signal<Out, Bits<8>>,
    pub take: Signal<In, Bit>,
    pub exhausted: Signal<Out, Bit>,

    sieve: Sieve<9, 5>,
    // First stage
    product: Table<7, 8>,
    b: Reg<Bits<4>>,
    c: Reg<Bits<4>>,
    i: Reg<Bits<4>>,
    // Second stage
    rounded_up: Table<12, 8>,
    rounded_down: Table<12, 11>,
    up: Signal<Local, Bits<7>>,
    down: Signal<Local, Bits<7>>,
    // Third stage
    whole: Reg<Bits<8>>,
    all_digits: Vec<Const<Bits<4>>>,
}

/// A table's entry: the fraction's number above seven bits of whole number.
fn entry(quotient: Option<Quotient>) -> u32 {
    let fitting = quotient.filter(|quotient| quotient.whole < 1 << 7);
    fitting.map_or(0, |quotient| quotient.rounding << 7 | quotient.whole)
}

impl Fractions {
    pub fn new() -> Self {
        Self {
            product: Table::new(|g, h| g * h % (1 << 7)),
            rounded_up: Table::new(|b, c| entry(Quotient::up(u32::from(FACTOR_OF_B) * b, c))),
            rounded_down: Table::new(|gh, i| entry(Quotient::down(gh, i))),
            all_digits: constants(DIGITS),
            ..Default::default()
        }
    }
}

impl Logic for Fractions {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sieve, product, rounded_up, rounded_down);
        dff_setup!(self, clock, b, c, i, whole);
        self.sieve.run.next = self.run.val();
        self.sieve.take.next = self.take.val();
        for k in 0..9 {
            self.sieve.items[k].next = self.all_digits[k].val();
            self.digits[k].next = self.sieve.passed[k].val();
        }

        self.product.advance.next = self.sieve.advance.val();
        self.product.row.next = bit_cast::<8, 4>(self.sieve.offered[2].val());
        self.product.column.next = self.sieve.offered[3].val();
        self.rounded_up.advance.next = self.sieve.advance.val();
        self.rounded_up.row.next = bit_cast::<8, 4>(self.b.q.val());
        self.rounded_up.column.next = self.c.q.val();
        self.rounded_down.advance.next = self.sieve.advance.val();
        self.rounded_down.row.next = bit_cast::<11, 7>(self.product.entry.val());
        self.rounded_down.column.next = self.i.q.val();
        self.up.next = bit_cast::<7, 12>(self.rounded_up.entry.val());
        self.down.next = bit_cast::<7, 12>(self.rounded_down.entry.val());
        if self.sieve.advance.val() {
            self.b.d.next = self.sieve.offered[0].val();
            self.c.d.next = self.sieve.offered[1].val();
            self.i.d.next = self.sieve.offered[4].val();
            self.whole.d.next = bit_cast::<8, 7>(self.up.val()) + bit_cast::<8, 7>(self.down.val());
        }
        self.sieve.passes.next = self.rounded_up.entry.val().get_bits::<5>(7)
            == self.rounded_down.entry.val().get_bits::<5>(7);

        self.found.next = self.sieve.found.val();
        self.sum.next = self.whole.q.val();
        self.exhausted.next = self.sieve.exhausted.val();
    }
}
