//! Reads a cube one slot at a time.

use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Picker {
    pub clock: Signal<In, Clock>,
    /// The cube's fields, four to a row.
    pub rows: [Signal<In, Bits<20>>; 5],
    pub slot: Signal<In, Bits<5>>,
    /// A clock later: the piece there, numbered like the slots, and its twist or flip.
    pub piece: Signal<Out, Bits<5>>,
    pub twist: Signal<Out, Bits<2>>,

    picked: Reg<Bits<5>>,
    is_corner: Reg<Bit>,
    row: Signal<Local, Bits<20>>,
}

impl Logic for Picker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, picked, is_corner);
        match self.slot.val().get_bits::<3>(2).index() {
            0 => self.row.next = self.rows[0].val(),
            1 => self.row.next = self.rows[1].val(),
            2 => self.row.next = self.rows[2].val(),
            3 => self.row.next = self.rows[3].val(),
            _ => self.row.next = self.rows[4].val(),
        }
        match self.slot.val().get_bits::<2>(0).index() {
            0 => self.picked.d.next = self.row.val().get_bits::<5>(0),
            1 => self.picked.d.next = self.row.val().get_bits::<5>(5),
            2 => self.picked.d.next = self.row.val().get_bits::<5>(10),
            _ => self.picked.d.next = self.row.val().get_bits::<5>(15),
        }
        self.is_corner.d.next = !self.slot.val().get_bits::<2>(3).any();

        self.piece.next = self.picked.q.val() & 7;
        self.twist.next = self.picked.q.val().get_bits::<2>(3);
        if !self.is_corner.q.val() {
            self.twist.next = self.picked.q.val().get_bits::<2>(3) >> 1;
            if self.picked.q.val().get_bit(3) {
                self.piece.next = self.piece.val() | 16;
            } else {
                self.piece.next = self.piece.val() | 8;
            }
        }
    }
}
