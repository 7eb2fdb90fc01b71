//! Turns an image's bits into writes, and judges the image at its end.

use super::Tables;
use crate::link::Crc32;
use crate::prelude::*;

/// Takes an image a bit at a time. After one with the wrong checksum it waits for row 0 again.
#[derive(LogicBlock, Default)]
pub struct Loader {
    pub clock: Signal<In, Clock>,
    pub data: Signal<In, Bit>,
    pub valid: Signal<In, Bit>,
    /// Ends the image here. `ended` follows on the next clock, and row 0 on the one after.
    pub restart: Signal<In, Bit>,
    /// The row that it is taking, and the bit in the byte.
    pub row: Signal<Out, Bits<16>>,
    pub place: Signal<Out, Bits<3>>,

    /// A bit for each bank: write `word` at `row`.
    pub writes: Signal<Out, Bits<4>>,
    pub word: Signal<Out, Bits<16>>,

    /// High for one clock, two after the image's last bit.
    pub ended: Signal<Out, Bit>,
    /// Read with `ended`: it was the right image.
    pub intact: Signal<Out, Bit>,

    crc: Crc32,
    rows: Reg<Bits<15>>,
    bits_taken: Reg<Bits<6>>,
    shifted: Reg<Bits<16>>,
    due: Reg<Bits<4>>,
    row_full: Reg<Bit>,
    in_trailer: Reg<Bit>,
    at_end: Reg<Bit>,
    bank: Signal<Local, Bits<2>>,
    trailer_row: Const<Bits<15>>,
}

impl Loader {
    pub fn new(tables: &Tables) -> Self {
        Self {
            // The block takes each byte's lowest bit first, so its register is a mirror image.
            crc: Crc32::expecting((!tables.checksum()).reverse_bits()),
            trailer_row: constant(tables.rows()),
            ..Default::default()
        }
    }
}

impl Logic for Loader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, rows, bits_taken, shifted, due, row_full, in_trailer, at_end);
        clock!(self, clock, crc);
        self.crc.clear.next = self.at_end.q.val();
        self.crc.shift.next = self.valid.val();
        self.crc.bit_in.next = self.data.val();

        self.bank.next = self.bits_taken.q.val().get_bits::<2>(4);
        self.due.d.next = 0.into();
        self.row_full.d.next = self.valid.val() && self.bits_taken.q.val().all();
        if self.valid.val() {
            self.shifted.d.next = (self.shifted.q.val() << 1).replace_bit(0, self.data.val());
            self.bits_taken.d.next = self.bits_taken.q.val() + 1;
            if self.bits_taken.q.val().get_bits::<4>(0).all() && !self.in_trailer.q.val() {
                match self.bank.val().index() {
                    0 => self.due.d.next = 1.into(),
                    1 => self.due.d.next = 2.into(),
                    2 => self.due.d.next = 4.into(),
                    _ => self.due.d.next = 8.into(),
                }
            }
        }
        if self.row_full.q.val() {
            self.rows.d.next = self.rows.q.val() + 1;
        }
        self.in_trailer.d.next = self.rows.q.val() == self.trailer_row.val();
        self.at_end.d.next =
            (self.row_full.q.val() && self.in_trailer.q.val()) || self.restart.val();
        if self.at_end.q.val() {
            self.rows.d.next = 0.into();
            self.bits_taken.d.next = 0.into();
        }

        self.row.next = bit_cast::<16, 15>(self.rows.q.val());
        self.place.next = bit_cast::<3, 6>(self.bits_taken.q.val());
        self.writes.next = self.due.q.val();
        self.word.next = self.shifted.q.val();
        self.ended.next = self.at_end.q.val();
        self.intact.next = self.crc.intact.val();
    }
}
