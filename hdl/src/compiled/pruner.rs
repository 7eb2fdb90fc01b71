//! Looks a node up in one pruning table.

use permafrost_puzzles::search::chip::{Bank, Packing};

use super::{hasher::Hasher, shape::COUNT_BITS};
use crate::prelude::*;

/// Takes a state each clock, and says three clocks later whether the table allows a solution in the
/// moves that are left.
#[derive(LogicBlock, Default)]
pub struct Pruner {
    pub clock: Signal<In, Clock>,
    pub state: Bus<In>,
    /// The moves that are left, two clocks after their state.
    pub left: Signal<In, Bits<6>>,
    pub passes: Signal<Out, Bit>,

    // To its bank
    pub address: Signal<Out, Bits<14>>,
    pub data: Signal<In, Bits<16>>,

    hasher: Hasher,
    hash: Reg<Bits<18>>,
    place: Reg<Bits<4>>,
    later_place: Reg<Bits<4>>,
    word: Reg<Bits<16>>,
    ceilings: Lookup<4, 6>,
    ceiling: Reg<Bits<4>>,
    shifted: Signal<Local, Bits<16>>,
    entry: Signal<Local, Bits<4>>,
    entry_mask: Const<Bits<4>>,
}

impl Pruner {
    pub fn new(packing: &Packing, bank: &Bank) -> Self {
        Self {
            state: Bus::new(packing.bits()),
            hasher: Hasher::new(packing, bank),
            ceilings: lookup((0..1 << COUNT_BITS).map(|left| bank.ceiling(left))),
            entry_mask: constant((1_u32 << bank.entry_bits) - 1),
            ..Default::default()
        }
    }
}

impl Logic for Pruner {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, hash, place, later_place, word, ceiling);
        self.hasher.state_i.next = self.state.val();
        self.hash.d.next = self.hasher.address.val();

        self.address.next = self.hash.q.val().get_bits::<14>(4);
        self.place.d.next = self.hash.q.val().get_bits::<4>(0);

        self.word.d.next = self.data.val();
        self.later_place.d.next = self.place.q.val();
        self.ceilings.address.next = self.left.val();
        self.ceiling.d.next = self.ceilings.data.val();

        self.shifted.next = self.word.q.val() >> self.later_place.q.val();
        self.entry.next = self.shifted.val().get_bits::<4>(0) & self.entry_mask.val();
        self.passes.next = self.entry.val() <= self.ceiling.q.val();
    }
}
