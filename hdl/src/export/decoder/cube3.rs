//! The 3x3x3's answer: a header, then a byte for each turn.

use permafrost_puzzles::cube3::Flaw;
use permafrost_puzzles::cube3::reference::Ending;
use permafrost_puzzles::search::chip::Packing;

use super::{DecoderPort, Verdict};
use crate::export::converter::same_moves;
use crate::prelude::*;
use crate::protocol::cube3::{NO_LENGTH, TERMS_BYTES, ending_code, flaw_code};

/// Passes each turn on as it comes, under the machine's code for it.
#[derive(LogicBlock, Default)]
pub struct Cube3Decoder {
    pub clock: Signal<In, Clock>,
    pub port: DecoderPort,

    /// It stops at the end of the header.
    place: Reg<Bits<3>>,
    verdict: Reg<Verdict>,
    code: Reg<Bits<8>>,
    holding: Reg<Bit>,
    codes: Lookup<8, 8>,
    header_bytes: Const<Bits<3>>,
    first_flaw: Const<Bits<8>>,
    exhausted: Const<Bits<8>>,
    no_length: Const<Bits<8>>,
}

engine!(Cube3Decoder, DecoderPort);

impl Cube3Decoder {
    pub fn new(machine: &Packing) -> Self {
        let codes = same_moves(machine, &crate::cube3::packing()).into_iter().map(|(code, _)| code);
        Self {
            codes: lookup([0].into_iter().chain(codes)),
            header_bytes: constant(TERMS_BYTES),
            first_flaw: constant(flaw_code(Flaw::Pieces)),
            exhausted: constant(ending_code(Ending::Exhausted)),
            no_length: constant(NO_LENGTH),
            ..Default::default()
        }
    }
}

impl Logic for Cube3Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, place, verdict, code, holding);
        self.codes.address.next = self.port.data.val();
        if self.port.take.val() {
            self.holding.d.next = false;
        }
        if self.port.push.val() {
            if self.place.q.val() == self.header_bytes.val() {
                self.code.d.next = self.codes.data.val();
                self.holding.d.next = true;
            } else {
                self.place.d.next = self.place.q.val() + 1;
            }
            // The first byte says why there may be no solution, and the second whether there is one.
            if self.place.q.val() == 0 {
                self.verdict.d.next = Verdict::GaveUp;
                if self.port.data.val() >= self.first_flaw.val() {
                    self.verdict.d.next = Verdict::Impossible;
                } else if self.port.data.val() == self.exhausted.val() {
                    self.verdict.d.next = Verdict::TooLong;
                }
            } else if (self.place.q.val() == 1)
                && (self.port.data.val() != self.no_length.val())
                && (self.verdict.q.val() != Verdict::Impossible)
            {
                self.verdict.d.next = Verdict::Solved;
            }
        }
        if self.port.clear.val() {
            self.place.d.next = 0.into();
            self.holding.d.next = false;
        }

        self.port.room.next = !self.holding.q.val();
        self.port.code.next = self.code.q.val();
        self.port.valid.next = self.holding.q.val();
        self.port.done.next = self.port.complete.val() && !self.holding.q.val();
        self.port.verdict.next = self.verdict.q.val();
    }
}
