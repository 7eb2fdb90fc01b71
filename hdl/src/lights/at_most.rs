//! Compares two small numbers.

use crate::prelude::*;

/// `value <= limit`. Written that way, it would take the carry chain and an inverter for each bit,
/// which at these widths is twice the cells and no quicker.
#[derive(LogicBlock, Default)]
pub struct AtMost<const N: usize> {
    pub value: Signal<In, Bits<N>>,
    pub limit: Signal<In, Bits<N>>,
    pub holds: Signal<Out, Bit>,
}

impl<const N: usize> Logic for AtMost<N> {
    #[hdl_gen]
    fn update(&mut self) {
        self.holds.next = true;
        for i in 0..N {
            if self.value.val().get_bit(i) != self.limit.val().get_bit(i) {
                self.holds.next = self.limit.val().get_bit(i);
            }
        }
    }
}
