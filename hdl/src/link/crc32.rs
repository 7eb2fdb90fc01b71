//! The frame checksum, one bit a clock: a byte lasts at least 30 clocks on the wire.

use crate::prelude::*;
use crate::protocol::CRC;

#[derive(LogicBlock, Default)]
pub struct Crc32 {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    /// Takes in `bit_in`. Bytes go lowest bit first.
    pub shift: Signal<In, Bit>,
    pub bit_in: Signal<In, Bit>,
    /// The inverse of the checksum's next bit. Feeding it back shifts the checksum out.
    pub bit_out: Signal<Out, Bit>,
    /// What went in ended with its own correct checksum. It lags by a clock.
    pub intact: Signal<Out, Bit>,

    remainder: Reg<Bits<32>>,
    matched: Reg<Bit>,
    initial_value: Const<Bits<32>>,
    polynomial: Const<Bits<32>>,
    residue: Const<Bits<32>>,
}

impl Crc32 {
    pub fn new() -> Self {
        Self::expecting(CRC.residue)
    }

    /// A checksum that is `intact` when its register holds `remainder`.
    pub fn expecting(remainder: u32) -> Self {
        Self {
            remainder: Reg::new(CRC.init.to_bits()),
            initial_value: constant(CRC.init),
            polynomial: constant(CRC.poly.reverse_bits()),
            residue: constant(remainder),
            ..Default::default()
        }
    }
}

impl Logic for Crc32 {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, remainder, matched);
        self.bit_out.next = self.remainder.q.val().get_bit(0);
        if self.clear.val() {
            self.remainder.d.next = self.initial_value.val();
        } else if self.shift.val() {
            self.remainder.d.next = self.remainder.q.val() >> 1;
            if self.bit_in.val() != self.bit_out.val() {
                self.remainder.d.next = (self.remainder.q.val() >> 1) ^ self.polynomial.val();
            }
        }
        self.matched.d.next = self.remainder.q.val() == self.residue.val();
        self.intact.next = self.matched.q.val();
    }
}
