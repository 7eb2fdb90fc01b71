//! A chooser, and the pipeline that carries its choices past a test.

use std::array::from_fn;

use super::chooser::Chooser;
use crate::prelude::*;

/// Offers a choice on each clock, and stands still at each one that passes until it is taken.
///
/// The test is outside. Its registers move on with `advance`, and it has two clocks for `passes`.
#[derive(LogicBlock)]
pub struct Sieve<const N: usize, const TAKE: usize> {
    pub clock: Signal<In, Clock>,
    /// While this is low, the sieve loads `items` and goes back to the start.
    pub run: Signal<In, Bit>,
    pub items: [Signal<In, Bits<4>>; N],

    // To the test
    pub advance: Signal<Out, Bit>,
    pub offered: [Signal<Out, Bits<4>>; N],
    pub passes: Signal<In, Bit>,

    // To the consumer
    pub found: Signal<Out, Bit>,
    pub passed: [Signal<Out, Bits<4>>; N],
    pub take: Signal<In, Bit>,
    /// Every choice has been tested, and all that passed have been taken.
    pub exhausted: Signal<Out, Bit>,

    chooser: Chooser<N, TAKE>,
    first: [Reg<Bits<4>>; N],
    second: [Reg<Bits<4>>; N],
    third: [Reg<Bits<4>>; N],
    first_valid: Reg<Bit>,
    second_valid: Reg<Bit>,
    holding: Reg<Bit>,
    drained: Reg<Bit>,
}

impl<const N: usize, const TAKE: usize> Default for Sieve<N, TAKE> {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            run: Signal::default(),
            items: from_fn(|_| Signal::default()),
            advance: Signal::default(),
            offered: from_fn(|_| Signal::default()),
            passes: Signal::default(),
            found: Signal::default(),
            passed: from_fn(|_| Signal::default()),
            take: Signal::default(),
            exhausted: Signal::default(),
            chooser: Chooser::default(),
            first: from_fn(|_| Reg::default()),
            second: from_fn(|_| Reg::default()),
            third: from_fn(|_| Reg::default()),
            first_valid: Reg::default(),
            second_valid: Reg::default(),
            holding: Reg::default(),
            drained: Reg::default(),
        }
    }
}

impl<const N: usize, const TAKE: usize> Logic for Sieve<N, TAKE> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, first_valid, second_valid, holding, drained);
        self.chooser.clock.next = self.clock.val();
        self.chooser.run.next = self.run.val();
        self.chooser.advance.next = !self.holding.q.val();

        for k in 0..N {
            self.chooser.items[k].next = self.items[k].val();
            self.first[k].clock.next = self.clock.val();
            self.second[k].clock.next = self.clock.val();
            self.third[k].clock.next = self.clock.val();
            if self.holding.q.val() {
                self.first[k].d.next = self.first[k].q.val();
                self.second[k].d.next = self.second[k].q.val();
                self.third[k].d.next = self.third[k].q.val();
            } else {
                self.first[k].d.next = self.chooser.digits[k].val();
                self.second[k].d.next = self.first[k].q.val();
                self.third[k].d.next = self.second[k].q.val();
            }
            self.offered[k].next = self.chooser.digits[k].val();
            self.passed[k].next = self.third[k].q.val();
        }

        if !self.run.val() {
            self.first_valid.d.next = false;
            self.second_valid.d.next = false;
            self.holding.d.next = false;
        } else if self.holding.q.val() {
            self.holding.d.next = !self.take.val();
        } else {
            self.first_valid.d.next = self.chooser.valid.val();
            self.second_valid.d.next = self.first_valid.q.val();
            self.holding.d.next = self.second_valid.q.val() && self.passes.val();
        }
        self.drained.d.next = self.run.val()
            && self.chooser.exhausted.val()
            && !(self.first_valid.q.val() || self.second_valid.q.val() || self.holding.q.val());

        self.advance.next = !self.holding.q.val();
        self.found.next = self.holding.q.val();
        self.exhausted.next = self.drained.q.val();
    }
}
