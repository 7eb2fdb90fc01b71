//! A register with a true power-up value.

use rust_hdl::prelude::*;

use super::activity::store;

/// Flip-flops that take `d` on each rising edge.
///
/// rust-hdl's `DFFWithInit` makes its initial value with an XOR, which keeps constant bits from
/// being optimised away. An `initial` value does not.
#[derive(LogicBlock, Default)]
pub struct Reg<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub d: Signal<In, T>,
    pub q: Signal<Out, T>,
    _initial: T,
}

impl<T: Synth> Reg<T> {
    pub fn new(initial: T) -> Self {
        Self { q: Signal::new_with_default(initial), _initial: initial, ..Default::default() }
    }
}

impl<T: Synth> Logic for Reg<T> {
    #[inline]
    fn update(&mut self) {
        if self.clock.pos_edge() {
            store(&mut self.q.next, self.d.val());
        }
    }

    fn connect(&mut self) {
        self.q.connect();
    }

    fn hdl(&self) -> Verilog {
        let initial = self._initial.verilog();
        Verilog::Custom(format!("initial q = {initial:x};\nalways @(posedge clock) q <= d;"))
    }
}
