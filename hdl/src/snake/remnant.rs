//! The inner search: the orders of four digits for which `a + d + 12e - f` has a given value.

use permafrost_puzzles::snake::FACTOR_OF_E;

use super::sieve::Sieve;
use crate::prelude::*;

/// It chooses only e and f. The two that remain are a and d in either order, as they only add up.
#[derive(LogicBlock, Default)]
pub struct Remnant {
    pub clock: Signal<In, Clock>,
    pub run: Signal<In, Bit>,
    pub items: [Signal<In, Bits<4>>; 4],
    pub wanted: Signal<In, Bits<8>>,
    pub found: Signal<Out, Bit>,
    /// e, f, a and d.
    pub digits: [Signal<Out, Bits<4>>; 4],
    pub take: Signal<In, Bit>,
    pub exhausted: Signal<Out, Bit>,

    sieve: Sieve<4, 2>,
    times_twelve: Lookup<8, 4>,
    // First stage
    e_and_f: Reg<Bits<8>>,
    a_and_d: Reg<Bits<8>>,
    // Second stage
    value: Reg<Bits<8>>,
    /// a and d have changed places.
    swapped: Reg<Bit>,
}

impl Remnant {
    pub fn new() -> Self {
        Self { times_twelve: lookup((0..16).map(|e| FACTOR_OF_E * e)), ..Default::default() }
    }
}

impl Logic for Remnant {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sieve);
        dff_setup!(self, clock, e_and_f, a_and_d, value, swapped);
        self.sieve.run.next = self.run.val();
        for k in 0..4 {
            self.sieve.items[k].next = self.items[k].val();
            self.digits[k].next = self.sieve.passed[k].val();
        }

        self.times_twelve.address.next = self.sieve.offered[0].val();
        if self.sieve.advance.val() {
            self.e_and_f.d.next =
                self.times_twelve.data.val() - bit_cast::<8, 4>(self.sieve.offered[1].val());
            self.a_and_d.d.next = bit_cast::<8, 4>(self.sieve.offered[2].val())
                + bit_cast::<8, 4>(self.sieve.offered[3].val());
            self.value.d.next = self.e_and_f.q.val() + self.a_and_d.q.val();
        }
        self.sieve.passes.next = self.value.q.val() == self.wanted.val();

        self.swapped.d.next = self.sieve.found.val() && (self.swapped.q.val() || self.take.val());
        self.sieve.take.next = self.take.val() && self.swapped.q.val();
        if self.swapped.q.val() {
            self.digits[2].next = self.sieve.passed[3].val();
            self.digits[3].next = self.sieve.passed[2].val();
        }
        self.found.next = self.sieve.found.val();
        self.exhausted.next = self.sieve.exhausted.val();
    }
}
