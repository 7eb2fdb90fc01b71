//! A counter that can be loaded, at one logic cell a bit.

use rust_hdl::prelude::*;

use super::constant::{Const, constant};
use super::reg::Reg;

/// The bits that a counter needs for `values` values. Synthesis drops the flip-flops above them.
pub fn counter_mask<const N: usize>(values: u32) -> Const<Bits<N>> {
    constant(values.next_power_of_two() - 1)
}

/// Counts up or down, or takes a value.
///
/// An adder bit uses three of its LUT's four inputs, and a multiplexer needs two more. But the sum
/// is unused during a load, so the select can double as the addend, and both then fit one LUT.
/// For that, `load` must come straight from a flip-flop; when counting down, inverted.
#[derive(LogicBlock, Default)]
pub struct Counter<const N: usize> {
    pub clock: Signal<In, Clock>,
    /// Without it, nothing changes.
    pub enable: Signal<In, Bit>,
    /// Takes `value` in place of counting.
    pub load: Signal<In, Bit>,
    pub value: Signal<In, Bits<N>>,
    pub q: Signal<Out, Bits<N>>,

    count: Reg<Bits<N>>,
    addend: Signal<Local, Bits<N>>,
    step: Const<Bits<N>>,
    mask: Const<Bits<N>>,
}

impl<const N: usize> Counter<N> {
    /// Counts up, modulo two to the power of `bits`.
    pub fn up(bits: u32) -> Self {
        Self { step: constant(1_u32), mask: constant((1_u64 << bits) - 1), ..Default::default() }
    }

    pub fn down() -> Self {
        Self {
            step: Const::new(Bits::mask()),
            mask: Const::new(Bits::mask()),
            ..Default::default()
        }
    }
}

impl<const N: usize> Logic for Counter<N> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, count);
        self.addend.next = self.step.val();
        if self.load.val() {
            self.addend.next = (!self.step.val()) | 1;
        }
        if self.enable.val() {
            self.count.d.next = (self.count.q.val() + self.addend.val()) & self.mask.val();
            if self.load.val() {
                self.count.d.next = self.value.val() & self.mask.val();
            }
        }
        self.q.next = self.count.q.val();
    }
}
