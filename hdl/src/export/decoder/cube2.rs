//! The 2x2x2's answer: one number, with a base-6 digit for each turn after the first.

use permafrost_puzzles::cube2::Turn;

use super::{DecoderPort, Verdict};
use crate::prelude::*;
use crate::protocol::cube2::{FIRST_TURN, IMPOSSIBLE, command, later_turn};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Dividing {
    Receive,
    Examine,
    Divide,
    Store,
    Offer,
    Done,
}

/// Division gives the last digit first, so the digits are stacked and then read back.
#[derive(LogicBlock, Default)]
pub struct Cube2Decoder {
    pub clock: Signal<In, Clock>,
    pub port: DecoderPort,

    state: Reg<Dividing>,
    verdict: Reg<Verdict>,
    number: Reg<Bits<32>>,
    remainder: Reg<Bits<4>>,
    bits_divided: Reg<Bits<5>>,
    /// Three bits each, the next in the lowest.
    digits: Reg<Bits<32>>,
    stacked: Reg<Bits<8>>,
    turn: Reg<Bits<4>>,
    partial: Signal<Local, Bits<4>>,
    fits: Signal<Local, Bit>,
    /// By a digit over the turn before it.
    next_turn: Lookup<4, 7>,
    codes: Lookup<8, 4>,
    base: Const<Bits<4>>,
    first_turn: Const<Bits<4>>,
    least_of_one_turn: Const<Bits<32>>,
    least_of_two_turns: Const<Bits<32>>,
    impossible: Const<Bits<32>>,
}

engine!(Cube2Decoder, DecoderPort);

impl Cube2Decoder {
    pub fn new() -> Self {
        let next_turn = |address: usize| {
            let before = Turn::ALL.get(address % 16);
            before.map_or(0, |turn| later_turn(turn.face(), address as u32 / 16).index())
        };
        Self {
            next_turn: lookup((0..6 * 16).map(next_turn)),
            codes: lookup(Turn::ALL.map(command)),
            base: constant(6_u8),
            first_turn: constant(FIRST_TURN),
            least_of_one_turn: constant(FIRST_TURN),
            least_of_two_turns: constant(2 * FIRST_TURN),
            impossible: constant(IMPOSSIBLE),
            ..Default::default()
        }
    }
}

impl Logic for Cube2Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, verdict, number, remainder, bits_divided, digits);
        dff_setup!(self, clock, stacked, turn);
        self.partial.next =
            (self.remainder.q.val() << 1).replace_bit(0, self.number.q.val().get_bit(31));
        self.fits.next = self.partial.val() >= self.base.val();
        self.next_turn.address.next =
            (bit_cast::<7, 32>(self.digits.q.val()) << 4) | bit_cast::<7, 4>(self.turn.q.val());
        self.codes.address.next = self.turn.q.val();

        match self.state.q.val() {
            Dividing::Receive => {
                self.stacked.d.next = 0.into();
                self.verdict.d.next = Verdict::Solved;
                if self.port.push.val() {
                    self.number.d.next = (self.number.q.val() >> 8)
                        | (bit_cast::<32, 8>(self.port.data.val()) << 24);
                } else if self.port.complete.val() {
                    self.state.d.next = Dividing::Examine;
                }
            }
            Dividing::Examine => {
                self.remainder.d.next = 0.into();
                self.bits_divided.d.next = 0.into();
                self.turn.d.next = bit_cast::<4, 32>(self.number.q.val()) - self.first_turn.val();
                self.state.d.next = Dividing::Done;
                if self.number.q.val() >= self.least_of_two_turns.val() {
                    self.state.d.next = Dividing::Divide;
                } else if self.number.q.val() >= self.least_of_one_turn.val() {
                    if self.stacked.q.val() >= self.port.max_length.val() {
                        self.verdict.d.next = Verdict::TooLong;
                    } else {
                        self.state.d.next = Dividing::Offer;
                    }
                } else if self.number.q.val() == self.impossible.val() {
                    self.verdict.d.next = Verdict::Impossible;
                } else if self.number.q.val().any() {
                    self.verdict.d.next = Verdict::GaveUp;
                }
            }
            Dividing::Divide => {
                self.number.d.next = (self.number.q.val() << 1).replace_bit(0, self.fits.val());
                self.remainder.d.next = self.partial.val();
                if self.fits.val() {
                    self.remainder.d.next = self.partial.val() - self.base.val();
                }
                self.bits_divided.d.next = self.bits_divided.q.val() + 1;
                if self.bits_divided.q.val().all() {
                    self.state.d.next = Dividing::Store;
                }
            }
            Dividing::Store => {
                self.digits.d.next =
                    (self.digits.q.val() << 3) | bit_cast::<32, 4>(self.remainder.q.val());
                self.stacked.d.next = self.stacked.q.val() + 1;
                self.state.d.next = Dividing::Examine;
            }
            Dividing::Offer => {
                if self.port.take.val() {
                    self.turn.d.next = self.next_turn.data.val();
                    self.digits.d.next = self.digits.q.val() >> 3;
                    self.stacked.d.next = self.stacked.q.val() - 1;
                    if !self.stacked.q.val().any() {
                        self.state.d.next = Dividing::Done;
                    }
                }
            }
            _ => self.state.d.next = Dividing::Done,
        }
        if self.port.clear.val() {
            self.state.d.next = Dividing::Receive;
        }

        self.port.room.next = self.state.q.val() == Dividing::Receive;
        self.port.code.next = self.codes.data.val();
        self.port.valid.next = self.state.q.val() == Dividing::Offer;
        self.port.done.next = self.state.q.val() == Dividing::Done;
        self.port.verdict.next = self.verdict.q.val();
    }
}
