//! Decodes one coordinate of a press.

use super::positions::{one_hot, positions, up_to};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Axis<const SIDE: usize> {
    pub index: Signal<In, Bits<4>>,
    pub last: Signal<In, Bits<4>>,
    pub whole_line: Signal<In, Bit>,

    /// The position `index` alone.
    pub here: Signal<Out, Bits<SIDE>>,
    /// The positions on the board.
    pub present: Signal<Out, Bits<SIDE>>,
    /// Those of them that a press reaches: its neighbours, or the whole line.
    pub reach: Signal<Out, Bits<SIDE>>,

    at: Lookup<SIDE, 4>,
    around: Lookup<SIDE, 4>,
    up_to: Lookup<SIDE, 4>,
}

impl<const SIDE: usize> Axis<SIDE> {
    pub fn new() -> Self {
        Self {
            at: one_hot(),
            around: positions(|position, index| position.abs_diff(index) <= 1),
            up_to: up_to(),
            ..Default::default()
        }
    }
}

impl<const SIDE: usize> Logic for Axis<SIDE> {
    #[hdl_gen]
    fn update(&mut self) {
        self.at.address.next = self.index.val();
        self.around.address.next = self.index.val();
        self.up_to.address.next = self.last.val();

        self.here.next = self.at.data.val();
        self.present.next = self.up_to.data.val();
        self.reach.next = self.up_to.data.val();
        if !self.whole_line.val() {
            self.reach.next = self.up_to.data.val() & self.around.data.val();
        }
    }
}
