//! The cyclic order of a layer's four pieces, wherever among eight slots they are.

use permafrost_puzzles::cube3::reference::index::cyclic_order;

use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Layer {
    pub clock: Signal<In, Clock>,
    /// A bit for each slot that holds one of its pieces.
    pub members: Signal<In, Bits<8>>,
    /// Bits 0 and 1 of the piece in each slot.
    pub low: Signal<In, Bits<8>>,
    pub high: Signal<In, Bits<8>>,
    /// Two clocks later: the order as a trit and a bit, and the piece that comes first.
    pub trit: Signal<Out, Bits<2>>,
    pub odd: Signal<Out, Bit>,
    pub leader: Signal<Out, Bits<2>>,

    picked: Reg<Bits<6>>,
    orders: Lookup<3, 6>,
    order: Reg<Bits<3>>,
    leading: Reg<Bits<2>>,
    pieces: [Signal<Local, Bits<2>>; 8],
    first: Signal<Local, Bits<2>>,
    second: Signal<Local, Bits<2>>,
    last: Signal<Local, Bits<2>>,
}

impl Layer {
    pub fn new() -> Self {
        let orders = (0..64).map(|picked| cyclic_order(picked % 4, picked / 4 % 4, picked / 16));
        Self {
            orders: lookup(orders.map(|(trit, bit)| bit << 2 | usize::from(trit))),
            ..Default::default()
        }
    }
}

impl Logic for Layer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, picked, order, leading);
        for k in 0..8 {
            self.pieces[k].next = 0.into();
            self.pieces[k].next = self.pieces[k].val().replace_bit(0, self.low.val().get_bit(k));
            self.pieces[k].next = self.pieces[k].val().replace_bit(1, self.high.val().get_bit(k));
        }

        // With four members, the first is among slots 0 to 4, the second among 1 to 5, and the
        // last among 3 to 7.
        self.first.next = self.pieces[5].val();
        self.second.next = self.pieces[5].val();
        if self.members.val().get_bit(4) {
            self.first.next = self.pieces[4].val();
        }
        self.last.next = self.pieces[3].val();
        for k in 0..4 {
            if self.members.val().get_bit(3 - k) {
                self.second.next = self.first.val();
                self.first.next = self.pieces[3 - k].val();
            }
            if self.members.val().get_bit(4 + k) {
                self.last.next = self.pieces[4 + k].val();
            }
        }
        self.picked.d.next = (bit_cast::<6, 2>(self.last.val()) << 4)
            | (bit_cast::<6, 2>(self.second.val()) << 2)
            | bit_cast::<6, 2>(self.first.val());

        self.orders.address.next = self.picked.q.val();
        self.order.d.next = self.orders.data.val();
        self.leading.d.next = self.picked.q.val().get_bits::<2>(0);
        self.trit.next = self.order.q.val().get_bits::<2>(0);
        self.odd.next = self.order.q.val().get_bit(2);
        self.leader.next = self.leading.q.val();
    }
}
