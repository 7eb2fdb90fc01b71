//! A compiled engine's answer: a path above an ending, seven bits a byte from the lowest.

use super::{DecoderPort, Verdict};
use crate::prelude::*;
use crate::protocol::compiled::{ENDING_BITS, Ending};

const DIGIT_BITS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Unpacking {
    Receive,
    /// Leading zeros are not sent, so they are shifted in here.
    Align,
    Offer,
    Done,
}

/// The first move is the highest code that is not 0, so the path is read from the top.
#[derive(LogicBlock, Default)]
pub struct PathDecoder {
    pub clock: Signal<In, Clock>,
    pub port: DecoderPort,

    state: Reg<Unpacking>,
    verdict: Reg<Verdict>,
    number: BusReg,
    /// Digits shifted in, and then codes shifted out.
    count: Reg<Bits<8>>,
    digit: Signal<Local, Bits<8>>,
    entering: Bus<Local>,
    highest: Bus<Local>,
    code: Signal<Local, Bits<8>>,
    ending: Signal<Local, Bits<2>>,
    digits: Const<Bits<8>>,
    top_digit: Const<Bits<9>>,
    last_slot: Const<Bits<8>>,
    top_slot: Const<Bits<9>>,
    code_bits: Const<Bits<4>>,
    code_mask: Const<Bits<8>>,
    solved: Const<Bits<2>>,
    none_so_short: Const<Bits<2>>,
}

engine!(PathDecoder, DecoderPort);

impl PathDecoder {
    /// For paths of at most `deepest` codes.
    pub fn new(code_bits: usize, deepest: usize) -> Self {
        let slots = deepest.max(1);
        let digits = (ENDING_BITS + slots * code_bits).div_ceil(DIGIT_BITS).max(2);
        let bits = digits * DIGIT_BITS;
        Self {
            number: BusReg::new(bits),
            entering: Bus::new(bits),
            highest: Bus::new(bits),
            digits: constant(digits),
            top_digit: constant(bits - DIGIT_BITS),
            last_slot: constant(slots - 1),
            top_slot: constant(ENDING_BITS + (slots - 1) * code_bits),
            code_bits: constant(code_bits),
            code_mask: constant((1_usize << code_bits) - 1),
            solved: constant(Ending::Solved as u8),
            none_so_short: constant(Ending::NoneSoShort as u8),
            ..Default::default()
        }
    }
}

impl Logic for PathDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, verdict, number, count);
        self.digit.next = self.port.data.val() & 127;
        self.entering.next = self.digit.val().index().into();
        self.highest.next = self.number.q.val() >> self.top_slot.val().index();
        self.code.next = self.highest.val().get_bits::<8>(0) & self.code_mask.val();
        self.ending.next = self.number.q.val().get_bits::<2>(0);

        match self.state.q.val() {
            Unpacking::Receive => {
                if self.port.push.val() {
                    self.number.d.next = (self.entering.val() << self.top_digit.val().index())
                        | (self.number.q.val() >> 7);
                    self.count.d.next = self.count.q.val() + 1;
                } else if self.port.complete.val() {
                    self.state.d.next = Unpacking::Align;
                }
            }
            Unpacking::Align => {
                if self.count.q.val() != self.digits.val() {
                    self.number.d.next = self.number.q.val() >> 7;
                    self.count.d.next = self.count.q.val() + 1;
                } else {
                    self.count.d.next = 0.into();
                    self.state.d.next = Unpacking::Offer;
                    self.verdict.d.next = Verdict::GaveUp;
                    if self.ending.val() == self.solved.val() {
                        self.verdict.d.next = Verdict::Solved;
                    } else if self.ending.val() == self.none_so_short.val() {
                        self.verdict.d.next = Verdict::TooLong;
                    }
                }
            }
            Unpacking::Offer => {
                if self.port.take.val() || !self.code.val().any() {
                    self.number.d.next = self.number.q.val() << self.code_bits.val().index();
                    self.count.d.next = self.count.q.val() + 1;
                    if self.count.q.val() == self.last_slot.val() {
                        self.state.d.next = Unpacking::Done;
                    }
                }
            }
            _ => self.state.d.next = Unpacking::Done,
        }
        if self.port.clear.val() {
            self.state.d.next = Unpacking::Receive;
            self.count.d.next = 0.into();
        }

        self.port.room.next = self.state.q.val() == Unpacking::Receive;
        self.port.code.next = self.code.val();
        self.port.valid.next = (self.state.q.val() == Unpacking::Offer) && self.code.val().any();
        self.port.done.next = self.state.q.val() == Unpacking::Done;
        self.port.verdict.next = self.verdict.q.val();
    }
}
