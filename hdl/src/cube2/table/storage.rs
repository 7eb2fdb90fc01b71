//! Stages 9 to 11 of a probe: the four SPRAMs, and the base-3 digit within a byte.

use permafrost_puzzles::cube2::table::DIGITS_PER_BYTE;

use crate::SPRAM_WORDS;
use crate::prelude::*;
use crate::primitives::Spram;

/// A change to the table. It lands a clock later, at the address of that moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Edit {
    pub write: Bit,
    /// Clear the whole word. Otherwise add one, modulo 3, to the entry whose
    /// byte is at stage 10.
    pub clear: Bit,
    /// That entry is 2. Steady from a clock before `write`.
    pub wraps: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Storage {
    pub clock: Signal<In, Clock>,
    /// At stage 8.
    pub address: Signal<In, Bits<16>>,
    pub place: Signal<In, Bits<4>>,
    pub edit: Signal<In, Edit>,
    /// At stage 9.
    pub word: Signal<Out, Bits<16>>,
    /// At stage 11: the cube's distance modulo 3.
    pub entry: Signal<Out, Bits<2>>,

    banks: Vec<Spram>,
    /// Stage 9.
    bank_read: Reg<Bits<2>>,
    place_read: Reg<Bits<4>>,
    /// Stage 10.
    byte_read: Reg<Bits<8>>,
    digit_read: Reg<Bits<3>>,
    increment: Reg<Bits<8>>,
    /// Stage 11: the entry, by digit and byte.
    digits: Rom<2, 11>,
    writing: Reg<Bit>,
    clearing: Reg<Bit>,
    new_byte: Reg<Bits<8>>,
    doubled: Signal<Local, Bits<16>>,
    mask: Signal<Local, Bits<4>>,
    /// By digit over `wraps`: what adding one to that digit adds to the byte.
    increments: Lookup<8, 4>,
    numbers: Vec<Const<Bits<2>>>,
}

impl Storage {
    pub fn new(image: &[u16]) -> Self {
        let bank = |n: usize| Spram::new(image.chunks(SPRAM_WORDS).nth(n).unwrap_or_default());
        let weights = (0..DIGITS_PER_BYTE as u32).map(|digit| 3_u8.pow(digit));
        let digits =
            weights.clone().flat_map(|weight| (0..=255).map(move |byte| byte / weight % 3));
        Self {
            banks: (0..4).map(bank).collect(),
            digits: Rom::new(digits),
            increments: lookup(weights.flat_map(|weight| [weight, (2 * weight).wrapping_neg()])),
            numbers: constants(0..4_u8),
            ..Default::default()
        }
    }
}

impl Logic for Storage {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, bank_read, place_read, byte_read, digit_read, increment, digits);
        clock!(self, clock, writing, clearing, new_byte);

        self.increments.address.next =
            self.place_read.q.val().replace_bit(0, self.edit.val().wraps);
        self.increment.d.next = self.increments.data.val();
        self.writing.d.next = self.edit.val().write;
        self.clearing.d.next = self.edit.val().clear;
        self.new_byte.d.next = self.byte_read.q.val() + self.increment.q.val();
        if self.edit.val().clear {
            self.new_byte.d.next = 0.into();
        }
        self.doubled.next = (bit_cast::<16, 8>(self.new_byte.q.val()) << 8)
            | bit_cast::<16, 8>(self.new_byte.q.val());
        if self.clearing.q.val() {
            self.mask.next = 0b1111.into();
        } else if self.place.val().get_bit(0) {
            self.mask.next = 0b1100.into();
        } else {
            self.mask.next = 0b0011.into();
        }

        self.word.next = self.banks[0].read_data.val();
        for i in 0..4 {
            self.banks[i].clock.next = self.clock.val();
            self.banks[i].address.next = self.address.val().get_bits::<14>(0);
            self.banks[i].write.next = self.writing.q.val()
                && (self.address.val().get_bits::<2>(14) == self.numbers[i].val());
            self.banks[i].write_data.next = self.doubled.val();
            self.banks[i].write_mask.next = self.mask.val();
            if self.bank_read.q.val() == self.numbers[i].val() {
                self.word.next = self.banks[i].read_data.val();
            }
        }
        self.bank_read.d.next = self.address.val().get_bits::<2>(14);
        self.place_read.d.next = self.place.val();

        self.byte_read.d.next = self.word.val().get_bits::<8>(0);
        if self.place_read.q.val().get_bit(0) {
            self.byte_read.d.next = self.word.val().get_bits::<8>(8);
        }
        self.digit_read.d.next = self.place_read.q.val().get_bits::<3>(1);

        self.digits.address.next = (bit_cast::<11, 3>(self.digit_read.q.val()) << 8)
            | bit_cast::<11, 8>(self.byte_read.q.val());
        self.entry.next = self.digits.data.val();
    }
}
