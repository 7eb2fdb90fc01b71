//! From digits to the bytes of an answer.

use crate::prelude::*;

/// Builds a word in base 6 and hands it out, a bit a clock so that it needs no wide adder.
#[derive(LogicBlock, Default)]
pub struct Packer {
    pub clock: Signal<In, Clock>,
    /// `append` and `close` are obeyed, and `digit` is read, only while this is high.
    pub ready: Signal<Out, Bit>,
    /// Multiplies the word by six and adds `digit`.
    pub append: Signal<In, Bit>,
    pub digit: Signal<In, Bits<5>>,
    /// Sends the word, which leaves zero behind.
    pub close: Signal<In, Bit>,
    pub sending: Signal<Out, Bit>,

    // See `SearchPort::answer`
    pub data: Signal<Out, Bits<8>>,
    pub valid: Signal<Out, Bit>,
    pub take: Signal<In, Bit>,

    word: Reg<Bits<32>>,
    carry: Reg<Bits<5>>,
    position: Reg<Bits<5>>,
    shifting: Reg<Bit>,
    closed: Reg<Bit>,
    entering: Signal<Local, Bit>,
    /// Six times the word's low bit, plus the carry, halved.
    next_carry: Lookup<5, 5>,
}

impl Packer {
    pub fn new() -> Self {
        Self {
            next_carry: lookup((0..32).map(|address: u8| address / 2 + 3 * (address % 2))),
            ..Default::default()
        }
    }
}

impl Logic for Packer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, word, carry, position, shifting, closed);
        self.next_carry.address.next =
            self.carry.q.val().replace_bit(0, self.word.q.val().get_bit(0));
        self.entering.next = self.carry.q.val().get_bit(0) && !self.closed.q.val();
        if self.shifting.q.val() {
            self.word.d.next = (self.word.q.val() >> 1).replace_bit(31, self.entering.val());
            self.carry.d.next = self.next_carry.data.val();
            self.position.d.next = self.position.q.val() + 1;
            if self.position.q.val().all() {
                self.shifting.d.next = false;
                self.closed.d.next = false;
            } else if self.closed.q.val() && ((self.position.q.val() & 7) == 7) {
                self.shifting.d.next = false;
            }
        } else {
            self.carry.d.next = self.digit.val();
            if self.closed.q.val() {
                self.shifting.d.next = self.take.val();
            } else {
                self.shifting.d.next = self.append.val();
                self.closed.d.next = self.close.val();
            }
        }

        self.ready.next = !self.shifting.q.val() && !self.closed.q.val();
        self.sending.next = self.closed.q.val();
        self.valid.next = !self.shifting.q.val() && self.closed.q.val();
        self.data.next = bit_cast::<8, 32>(self.word.q.val());
    }
}
