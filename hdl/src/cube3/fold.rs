//! Appends two trits to a number with no multiplier, as [`permafrost_puzzles::cube3::reference::index::fold`].

use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Fold {
    pub value: Signal<In, Bits<14>>,
    /// The lower trit in bits 0 and 1, and the higher in bits 2 and 3.
    pub trits: Signal<In, Bits<4>>,
    pub folded: Signal<Out, Bits<14>>,
    spill: Const<Bits<14>>,
}

impl Fold {
    pub fn new(spill: usize) -> Self {
        Self { spill: constant(spill), ..Default::default() }
    }
}

impl Logic for Fold {
    #[hdl_gen]
    fn update(&mut self) {
        self.folded.next = self.value.val() << 3;
        match self.trits.val().index() {
            1 => self.folded.next = self.folded.val() | 1,
            2 => self.folded.next = self.folded.val() | 2,
            4 => self.folded.next = self.folded.val() | 3,
            5 => self.folded.next = self.folded.val() | 4,
            6 => self.folded.next = self.folded.val() | 5,
            8 => self.folded.next = self.folded.val() | 6,
            9 => self.folded.next = self.folded.val() | 7,
            _ => {}
        }
        if (self.trits.val() & 10) == 10 {
            self.folded.next = self.value.val() | self.spill.val();
        }
    }
}
