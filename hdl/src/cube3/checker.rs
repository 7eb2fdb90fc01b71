//! Finds out whether a cube can be solved, and if not, why.

use permafrost_puzzles::cube3::Flaw;

use crate::prelude::*;
use crate::protocol::cube3::flaw_code;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Checking {
    Idle,
    Ask,
    Compare,
    Finish,
}

/// Compares each piece with all before it: an equal one is a double, and the greater ones give the
/// parity. That takes 420 clocks, and no memory.
#[derive(LogicBlock, Default)]
pub struct Checker {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    /// To and from a [`Picker`](super::Picker).
    pub slot: Signal<Out, Bits<5>>,
    pub piece: Signal<In, Bits<5>>,
    pub twist: Signal<In, Bits<2>>,

    pub finished: Signal<Out, Bit>,
    /// From then on: zero, or the code of the first flaw.
    pub flaw: Signal<Out, Bits<3>>,
    /// The corners' parity.
    pub odd: Signal<Out, Bit>,

    state: Reg<Checking>,
    newest: Reg<Bits<5>>,
    other: Reg<Bits<5>>,
    newest_piece: Reg<Bits<5>>,
    wrong_pieces: Reg<Bit>,
    /// The sum of the twists, or 3 once one of them was that.
    twists: Reg<Bits<2>>,
    flips: Reg<Bit>,
    swaps: Reg<Bit>,
    corner_swaps: Reg<Bit>,
    sums: Lookup<2, 4>,
    codes: Vec<Const<Bits<3>>>,
}

impl Checker {
    pub fn new() -> Self {
        let sum =
            |both: u8| if both % 4 == 3 || both / 4 == 3 { 3 } else { (both % 4 + both / 4) % 3 };
        Self {
            sums: lookup((0..16).map(sum)),
            codes: constants([Flaw::Pieces, Flaw::Twist, Flaw::Flip, Flaw::Swap].map(flaw_code)),
            ..Default::default()
        }
    }
}

impl Logic for Checker {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, newest, other, newest_piece);
        dff_setup!(self, clock, wrong_pieces, twists, flips, swaps, corner_swaps);
        self.sums.address.next =
            (bit_cast::<4, 2>(self.twists.q.val()) << 2) | bit_cast::<4, 2>(self.twist.val());

        match self.state.q.val() {
            Checking::Ask => self.state.d.next = Checking::Compare,
            Checking::Compare => {
                if self.other.q.val() != self.newest.q.val() {
                    if self.piece.val() == self.newest_piece.q.val() {
                        self.wrong_pieces.d.next = true;
                    }
                    if self.piece.val() > self.newest_piece.q.val() {
                        self.swaps.d.next = !self.swaps.q.val();
                    }
                } else {
                    self.newest_piece.d.next = self.piece.val();
                    if !self.newest.q.val().get_bits::<2>(3).any() {
                        self.twists.d.next = self.sums.data.val();
                    } else if self.twist.val().get_bit(0) {
                        self.flips.d.next = !self.flips.q.val();
                    }
                    // Four bits can name sixteen edges.
                    if (self.piece.val() & 20) == 20 {
                        self.wrong_pieces.d.next = true;
                    }
                }
                if self.newest.q.val() == 8 {
                    self.corner_swaps.d.next = self.swaps.q.val();
                }
                self.state.d.next = Checking::Ask;
                self.other.d.next = self.other.q.val() - 1;
                if !self.other.q.val().any() {
                    self.newest.d.next = self.newest.q.val() + 1;
                    self.other.d.next = self.newest.q.val() + 1;
                    if self.newest.q.val() == 19 {
                        self.state.d.next = Checking::Finish;
                    }
                }
            }
            _ => self.state.d.next = Checking::Idle,
        }
        if self.start.val() {
            self.state.d.next = Checking::Ask;
            self.newest.d.next = 0.into();
            self.other.d.next = 0.into();
            self.wrong_pieces.d.next = false;
            self.twists.d.next = 0.into();
            self.flips.d.next = false;
            self.swaps.d.next = false;
        }

        self.slot.next = self.other.q.val();
        self.finished.next = self.state.q.val() == Checking::Finish;
        self.odd.next = self.corner_swaps.q.val();
        self.flaw.next = 0.into();
        if self.wrong_pieces.q.val() {
            self.flaw.next = self.codes[0].val();
        } else if self.twists.q.val().any() {
            self.flaw.next = self.codes[1].val();
        } else if self.flips.q.val() {
            self.flaw.next = self.codes[2].val();
        } else if self.swaps.q.val() {
            self.flaw.next = self.codes[3].val();
        }
    }
}
