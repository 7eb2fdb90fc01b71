//! Finds the first turn of a search's answer.

use crate::prelude::*;
use crate::protocol::cube2::FIRST_TURN;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Reading {
    Bytes,
    Judge,
    Divide,
}

/// An answer has a base-6 digit for each turn but the first. This divides them away, a bit a clock.
#[derive(LogicBlock, Default)]
pub struct FirstTurn {
    pub clock: Signal<In, Clock>,
    /// An answer's four bytes, lowest first. Each is taken at once.
    pub data: Signal<In, Bits<8>>,
    pub valid: Signal<In, Bit>,
    /// High for one clock, with the answer as it would be if it ended after one turn.
    pub found: Signal<Out, Bit>,
    pub turn: Signal<Out, Bits<5>>,

    reading: Reg<Reading>,
    word: Reg<Bits<32>>,
    count: Reg<Bits<5>>,
    remainder: Reg<Bits<4>>,
    partial: Signal<Local, Bits<4>>,
    two_turns: Const<Bits<5>>,
}

impl FirstTurn {
    pub fn new() -> Self {
        Self { two_turns: constant(2 * FIRST_TURN), ..Default::default() }
    }
}

impl Logic for FirstTurn {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, reading, word, count, remainder);
        self.turn.next = bit_cast::<5, 32>(self.word.q.val());
        self.partial.next =
            (self.remainder.q.val() << 1) | bit_cast::<4, 32>(self.word.q.val() >> 31);
        self.found.next = false;
        match self.reading.q.val() {
            Reading::Bytes => {
                if self.valid.val() {
                    self.word.d.next =
                        (self.word.q.val() >> 8) | (bit_cast::<32, 8>(self.data.val()) << 24);
                    self.count.d.next = self.count.q.val() + 8;
                    if self.count.q.val() == 24 {
                        self.reading.d.next = Reading::Judge;
                    }
                }
            }
            Reading::Judge => {
                self.remainder.d.next = 0.into();
                self.reading.d.next = Reading::Divide;
                if !(self.word.q.val() >> 5).any() && (self.turn.val() < self.two_turns.val()) {
                    self.found.next = true;
                    self.reading.d.next = Reading::Bytes;
                }
            }
            _ => {
                // The quotient enters the word from below as the dividend leaves it above.
                self.word.d.next = self.word.q.val() << 1;
                self.remainder.d.next = self.partial.val();
                if self.partial.val() >= 6 {
                    self.word.d.next = (self.word.q.val() << 1) | 1;
                    self.remainder.d.next = self.partial.val() - 6;
                }
                self.count.d.next = self.count.q.val() + 1;
                if self.count.q.val() == 31 {
                    self.reading.d.next = Reading::Judge;
                }
            }
        }
    }
}
