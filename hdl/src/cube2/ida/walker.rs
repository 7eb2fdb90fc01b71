//! The depth-first walk, deepened a turn at a time.

use permafrost_puzzles::cube2::{DIAMETER, patterns::BOUNDS};

use crate::prelude::*;
use crate::protocol::cube2::FIRST_TURN;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Walk {
    Rest,
    /// Brings the next face to the top.
    NextFace,
    /// Makes a quarter turn. The fourth undoes the other three.
    Quarter,
    /// Three tilts show the estimator each axis, and leave the cube as it was.
    ShowFirst,
    ShowSecond,
    /// The first axis's estimate arrives meanwhile.
    ShowThird,
    JudgeSecond,
    JudgeThird,
    /// Stacks the turn, and brings the first face after it to the top.
    Descend,
}

/// Steers the search cube through every sequence of turns that the estimator cannot rule out.
///
/// No cube is ever stored: the walk undoes a turn by turning the same face on, to four quarters in
/// all.
#[derive(LogicBlock, Default)]
pub struct Walker {
    pub clock: Signal<In, Clock>,
    /// Begins a walk, from a cube that is not solved.
    pub start: Signal<In, Bit>,
    /// Ends it as `exhausted`, at the next turn that it tries.
    pub give_up: Signal<In, Bit>,
    /// One of these is high for the last clock of the walk.
    pub found: Signal<Out, Bit>,
    pub exhausted: Signal<Out, Bit>,

    // The search cube and the estimator
    pub turn: Signal<Out, Bit>,
    pub tilt: Signal<Out, Bit>,
    pub solved: Signal<In, Bit>,
    pub level: Signal<In, Bits<2>>,

    // The solution, from its last turn. `digit` and `is_first` lag a step by a clock.
    pub earlier: Signal<In, Bit>,
    pub later: Signal<In, Bit>,
    /// The turn, as a digit of the answer.
    pub digit: Signal<Out, Bits<5>>,
    pub is_first: Signal<Out, Bit>,
    pub is_last: Signal<Out, Bit>,

    state: Reg<Walk>,
    /// Turns allowed after the one being tried. It wraps to 15 beyond the last.
    allowance: Reg<Bits<4>>,
    /// The turn being tried is the first, which alone may use all three faces.
    at_root: Reg<Bit>,
    /// Tilts since the previous turn, modulo 3.
    tilts: Reg<Bits<2>>,
    /// Clockwise quarters less one: it counts down, as the search cube turns anticlockwise.
    amount: Reg<Bits<2>>,
    /// The face's other turns are ruled out too.
    skipping: Reg<Bit>,
    /// At each allowance, `at_root`, `tilts` and `amount` for the turn before.
    stack: Ram<5, 4>,
    rising: Signal<Local, Bit>,
    sinking: Signal<Local, Bit>,
    ruled_out: Signal<Local, Bit>,
    verdict: Lookup<2, 6>,
    digit_of: Lookup<5, 5>,
    diameter: Const<Bits<4>>,
}

/// Bit 0: this turn is pruned. Bit 1: so are the other turns of its face, which are one turn away
/// from it.
fn verdict(address: u8) -> u8 {
    let (allowance, level) = (address >> 2, address & 3);
    let bound = BOUNDS[usize::from(level)].max(1);
    u8::from(bound > allowance) | u8::from(bound > allowance + 1) << 1
}

/// See [`decode_answer`](crate::protocol::cube2::decode_answer).
fn digit(stacked: u32) -> u32 {
    let (at_root, tilts, amount) = (stacked >> 4 == 1, stacked >> 2 & 3, stacked & 3);
    if at_root { FIRST_TURN + 3 * tilts + amount } else { 2 * amount + tilts / 2 }
}

impl Walker {
    pub fn new() -> Self {
        Self {
            stack: Ram::new(16),
            verdict: lookup((0..64).map(verdict)),
            digit_of: lookup((0..32).map(digit)),
            diameter: constant(DIAMETER),
            ..Default::default()
        }
    }
}

impl Logic for Walker {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, allowance, at_root, tilts, amount, skipping);
        clock!(self, clock, stack);
        self.stack.read_address.next = self.allowance.q.val();
        self.stack.write_address.next = self.allowance.q.val();
        self.stack.write.next = self.state.q.val() == Walk::Descend;
        self.stack.write_data.next = ((bit_cast::<5, 2>(self.tilts.q.val()) << 2)
            | bit_cast::<5, 2>(self.amount.q.val()))
        .replace_bit(4, self.at_root.q.val());
        self.verdict.address.next =
            (bit_cast::<6, 4>(self.allowance.q.val()) << 2) | bit_cast::<6, 2>(self.level.val());
        self.ruled_out.next = self.verdict.data.val().get_bit(0) && !self.solved.val();

        self.turn.next = false;
        self.tilt.next = false;
        self.found.next = false;
        self.exhausted.next = false;
        self.rising.next = self.earlier.val();
        self.sinking.next = self.later.val();
        match self.state.q.val() {
            Walk::Rest => {
                self.at_root.d.next = true;
                self.tilts.d.next = 0.into();
                self.amount.d.next = 3.into();
                if self.start.val() {
                    self.state.d.next = Walk::NextFace;
                }
            }
            Walk::NextFace => {
                self.tilt.next = true;
                self.skipping.d.next = false;
                self.state.d.next = Walk::Quarter;
                self.tilts.d.next = self.tilts.q.val() << 1;
                if self.tilts.q.val().get_bit(1) && !self.at_root.q.val() {
                    self.rising.next = true;
                    self.at_root.d.next = self.stack.read_data.val().get_bit(4);
                    self.tilts.d.next = self.stack.read_data.val().get_bits::<2>(2);
                    self.amount.d.next = self.stack.read_data.val().get_bits::<2>(0);
                } else if !self.tilts.q.val().any() {
                    // Only the root runs out of turns and starts again. Each iteration allows one
                    // turn more.
                    self.rising.next = true;
                    self.tilts.d.next = 1.into();
                }
            }
            Walk::Quarter => {
                self.turn.next = true;
                self.amount.d.next = self.amount.q.val() - 1;
                if !self.amount.q.val().any() {
                    self.state.d.next = Walk::NextFace;
                } else if !self.skipping.q.val() {
                    self.state.d.next = Walk::ShowFirst;
                }
            }
            Walk::ShowFirst => {
                self.tilt.next = true;
                self.state.d.next = Walk::ShowSecond;
                if self.give_up.val() || (self.allowance.q.val() == self.diameter.val()) {
                    self.exhausted.next = true;
                    self.state.d.next = Walk::Rest;
                }
            }
            Walk::ShowSecond => {
                self.tilt.next = true;
                self.state.d.next = Walk::ShowThird;
            }
            Walk::Descend => {
                self.tilt.next = true;
                self.at_root.d.next = false;
                self.tilts.d.next = 1.into();
                self.amount.d.next = 3.into();
                self.state.d.next = Walk::Quarter;
                if self.solved.val() {
                    self.found.next = true;
                    self.state.d.next = Walk::Rest;
                }
            }
            _ => {
                self.tilt.next = self.state.q.val() == Walk::ShowThird;
                self.skipping.d.next = self.verdict.data.val().get_bit(1);
                if self.ruled_out.val() {
                    self.state.d.next = Walk::Quarter;
                } else if self.state.q.val() == Walk::ShowThird {
                    self.state.d.next = Walk::JudgeSecond;
                } else if self.state.q.val() == Walk::JudgeSecond {
                    self.state.d.next = Walk::JudgeThird;
                } else {
                    self.sinking.next = true;
                    self.state.d.next = Walk::Descend;
                }
            }
        }

        if self.start.val() {
            self.allowance.d.next = 15.into();
        } else if self.rising.val() {
            self.allowance.d.next = self.allowance.q.val() + 1;
        } else if self.sinking.val() {
            self.allowance.d.next = self.allowance.q.val() - 1;
        }

        self.digit_of.address.next = self.stack.read_data.val();
        self.digit.next = self.digit_of.data.val();
        self.is_first.next = self.stack.read_data.val().get_bit(4);
        self.is_last.next = self.allowance.q.val().all();
    }
}
