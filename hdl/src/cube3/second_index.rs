//! Finds a cube's entries in the two tables of phase 2.

use permafrost_puzzles::cube3::reference::index::{SPILLS, SPLITS, split};

use super::{fold::Fold, layer::Layer};
use crate::prelude::*;

/// For a cube that is not in phase 2, the indices mean nothing.
#[derive(LogicBlock, Default)]
pub struct SecondIndex {
    pub clock: Signal<In, Clock>,
    /// The cube's planes 0 to 2.
    pub planes: [Signal<In, Bits<20>>; 3],
    /// Its parity.
    pub odd: Signal<In, Bit>,
    /// The indices, four clocks later.
    pub corners: Signal<Out, Bits<17>>,
    pub edges: Signal<Out, Bits<17>>,

    /// U's corners, D's corners, U's edges and D's edges.
    layers: Vec<Layer>,
    slice: Layer,
    /// The slots that hold D's corners, and above them those that hold its edges.
    lower: Reg<Bits<16>>,
    parities: Reg<Bits<2>>,
    sides: Reg<Bits<2>>,
    /// The split's number, and above it 27 times that.
    corner_splits: Rom<16, 8>,
    /// 35 times the split's number.
    edge_splits: Rom<11, 8>,
    three_trits: Fold,
    with_splits: Fold,

    corner_base: Reg<Bits<10>>,
    corner_trits: Reg<Bits<5>>,
    corner_bits: Reg<Bits<7>>,
    both_splits: Reg<Bits<11>>,
    edge_trits: Reg<Bits<4>>,
    edge_bits: Reg<Bits<3>>,
    corner_index: Reg<Bits<17>>,
    edge_index: Reg<Bits<17>>,

    corner_sum: Signal<Local, Bits<10>>,
    low_bits: [Signal<Local, Bits<3>>; 2],
}

impl SecondIndex {
    pub fn new() -> Self {
        let splits = || (0..=u8::MAX).map(split);
        Self {
            layers: (0..4).map(|_| Layer::new()).collect(),
            slice: Layer::new(),
            corner_splits: Rom::new(splits().map(|split| (27 * split) << 6 | split)),
            edge_splits: Rom::new(splits().map(|split| SPLITS * split)),
            three_trits: Fold::new(SPILLS[0]),
            with_splits: Fold::new(SPILLS[3]),
            ..Default::default()
        }
    }
}

impl Logic for SecondIndex {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, slice, lower, parities, sides, corner_splits, edge_splits);
        clock!(self, clock, corner_base, corner_trits, corner_bits, corner_index);
        clock!(self, clock, both_splits, edge_trits, edge_bits, edge_index);

        for kind in 0..2 {
            self.layers[2 * kind].members.next = !self.planes[2].val().get_bits::<8>(8 * kind);
            self.layers[2 * kind + 1].members.next = self.planes[2].val().get_bits::<8>(8 * kind);
            for k in 0..2 {
                self.layers[2 * kind + k].clock.next = self.clock.val();
                self.layers[2 * kind + k].low.next = self.planes[0].val().get_bits::<8>(8 * kind);
                self.layers[2 * kind + k].high.next = self.planes[1].val().get_bits::<8>(8 * kind);
            }
        }
        self.slice.members.next = 240.into();
        self.slice.low.next = self.planes[0].val().get_bits::<8>(12);
        self.slice.high.next = self.planes[1].val().get_bits::<8>(12);
        self.lower.d.next = self.planes[2].val().get_bits::<16>(0);
        self.parities.d.next = (self.parities.q.val() << 1).replace_bit(0, self.odd.val());

        self.corner_splits.address.next = self.lower.q.val().get_bits::<8>(0);
        self.edge_splits.address.next = self.lower.q.val().get_bits::<8>(8);
        self.sides.d.next =
            self.lower.q.val().get_bits::<2>(7).replace_bit(1, self.lower.q.val().get_bit(15));

        for kind in 0..2 {
            self.low_bits[kind].next = 0.into();
            for k in 0..2 {
                self.low_bits[kind].next =
                    self.low_bits[kind].val().replace_bit(k, self.layers[2 * kind + k].odd.val());
            }
            self.low_bits[kind].next =
                self.low_bits[kind].val().replace_bit(2, self.sides.q.val().get_bit(kind));
        }
        self.three_trits.value.next = bit_cast::<14, 2>(self.slice.trit.val());
        self.three_trits.trits.next = (bit_cast::<4, 2>(self.layers[1].trit.val()) << 2)
            | bit_cast::<4, 2>(self.layers[0].trit.val());
        self.corner_trits.d.next = self.three_trits.folded.val().get_bits::<5>(0);
        self.corner_base.d.next = self.corner_splits.data.val().get_bits::<10>(6);
        self.corner_bits.d.next = ((bit_cast::<7, 2>(self.slice.leader.val()) << 4)
            | bit_cast::<7, 3>(self.low_bits[0].val()))
        .replace_bit(3, self.slice.odd.val())
        .replace_bit(6, self.parities.q.val().get_bit(1));
        self.both_splits.d.next = self.edge_splits.data.val()
            + bit_cast::<11, 6>(self.corner_splits.data.val().get_bits::<6>(0));
        self.edge_trits.d.next = (bit_cast::<4, 2>(self.layers[3].trit.val()) << 2)
            | bit_cast::<4, 2>(self.layers[2].trit.val());
        self.edge_bits.d.next = self.low_bits[1].val();

        self.corner_sum.next =
            self.corner_base.q.val() + bit_cast::<10, 5>(self.corner_trits.q.val());
        self.corner_index.d.next = (bit_cast::<17, 10>(self.corner_sum.val()) << 7)
            | bit_cast::<17, 7>(self.corner_bits.q.val());
        self.with_splits.value.next = bit_cast::<14, 11>(self.both_splits.q.val());
        self.with_splits.trits.next = self.edge_trits.q.val();
        self.edge_index.d.next = (bit_cast::<17, 14>(self.with_splits.folded.val()) << 3)
            | bit_cast::<17, 3>(self.edge_bits.q.val());

        self.corners.next = self.corner_index.q.val();
        self.edges.next = self.edge_index.q.val();
    }
}
