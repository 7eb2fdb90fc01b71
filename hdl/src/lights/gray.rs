//! Visits every sum of the quiet patterns by adding one pattern at a time.

use crate::prelude::*;

/// The outputs settle three clocks after `restart` or `step`.
#[derive(LogicBlock, Default)]
pub struct Gray<const SIDE: usize> {
    pub clock: Signal<In, Clock>,
    pub nullity: Signal<In, Bits<4>>,
    pub restart: Signal<In, Bit>,
    pub step: Signal<In, Bit>,
    /// The pattern to add next: in Gray order, the lowest clear bit of the step count.
    pub pattern: Signal<Out, Bits<4>>,
    /// The present sum is the last.
    pub exhausted: Signal<Out, Bit>,

    steps: Reg<Bits<SIDE>>,
    lowest_clear: Reg<Bits<4>>,
    at_end: Reg<Bit>,
    carry: Signal<Local, Bit>,
    number: Signal<Local, Bits<4>>,
    numbers: Vec<Const<Bits<4>>>,
}

impl<const SIDE: usize> Gray<SIDE> {
    pub fn new() -> Self {
        Self { numbers: constants(0..SIDE), ..Default::default() }
    }
}

impl<const SIDE: usize> Logic for Gray<SIDE> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, steps, lowest_clear, at_end);
        if self.restart.val() {
            self.steps.d.next = 0.into();
        } else if self.step.val() {
            self.steps.d.next = self.steps.q.val() + 1;
        }
        self.number.next = 0.into();
        self.carry.next = true;
        for i in 0..SIDE {
            if self.carry.val() && !self.steps.q.val().get_bit(i) {
                self.number.next = self.number.val() | self.numbers[i].val();
            }
            self.carry.next = self.carry.val() && self.steps.q.val().get_bit(i);
        }
        self.lowest_clear.d.next = self.number.val();
        self.at_end.d.next = self.lowest_clear.q.val() == self.nullity.val();
        self.pattern.next = self.lowest_clear.q.val();
        self.exhausted.next = self.at_end.q.val();
    }
}
