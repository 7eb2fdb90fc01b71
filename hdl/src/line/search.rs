//! Iterative deepening on a second register machine, at one move per clock.

use permafrost_puzzles::line::{DIAMETER, Puzzle, WINDOW};

use super::machine::LineMachine;
use crate::prelude::*;
use crate::protocol::line::{HOLD, state_word};

/// Walks all sequences of one move, then of two, and so on, each length in numeric order. So the
/// first that sorts the line is a shortest solution.
///
/// A move undoes itself, so the way back up the tree needs no saved states: only the moves.
#[derive(LogicBlock, Default)]
pub struct LineSearch {
    pub clock: Signal<In, Clock>,
    /// Shifts `octet` in, while `run` is low. The three bytes of a line load it.
    pub load: Signal<In, Bit>,
    pub octet: Signal<In, Bits<8>>,
    /// Held high until the answer has been read.
    pub run: Signal<In, Bit>,
    pub finished: Signal<Out, Bit>,
    /// Valid with `finished`, in the form that it has on the wire.
    pub answer: Signal<Out, Bits<24>>,

    machine: LineMachine,
    /// Twelve commands. The lowest is the one that the machine is making: the move just pushed or
    /// just popped. Above it is the stack of moves that lead here, padded with holds.
    path: Reg<Bits<24>>,
    /// Moves that this round may still add to the path.
    allowance: Reg<Bits<4>>,
    stopped: Reg<Bit>,
    sorted: Reg<Bit>,
    /// From the lowest two commands of the path to what they become with the next push.
    push: Lookup<4, 4>,
    sorted_four: Const<Bits<12>>,
    too_deep: Const<Bits<4>>,
}

/// The move to try after `last` at a node that `top` led to; a hold if all have been tried.
fn next_move(last: u8, top: u8) -> u8 {
    // No move follows itself, so the two are equal on arriving at a node and never on returning.
    let first = if last == top { 0 } else { last + 1 };
    (first..HOLD).find(|&next| next != top).unwrap_or(HOLD)
}

impl LineSearch {
    pub fn new() -> Self {
        let pushes = (0..16).map(|lowest| next_move(lowest & 3, lowest >> 2));
        Self {
            path: Reg::new(Bits::mask()),
            push: lookup(pushes.map(|next| next << 2 | next)),
            sorted_four: constant(state_word(&Puzzle::CLASSIC.goal().numbers()[..WINDOW])),
            too_deep: constant(DIAMETER + 1),
            ..Default::default()
        }
    }
}

impl Logic for LineSearch {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, path, allowance, stopped, sorted);
        self.machine.clk_i.next = self.clock.val();
        self.machine.rst_i.next = false;
        self.machine.cmd_i.next = bit_cast::<2, 24>(self.path.q.val());
        self.machine.load_i.next = self.load.val();
        self.machine.state_i.next = 0.into();
        if self.load.val() {
            self.machine.state_i.next =
                (self.machine.state_o.val() >> 8) | (bit_cast::<18, 8>(self.octet.val()) << 10);
        }
        self.push.address.next = bit_cast::<4, 24>(self.path.q.val());

        if !self.run.val() {
            self.path.d.next = 0xff_ffff.into();
            self.allowance.d.next = 0.into();
            self.stopped.d.next = false;
            self.sorted.d.next = false;
        } else if !self.stopped.q.val() {
            if bit_cast::<12, 18>(self.machine.state_o.val()) == self.sorted_four.val() {
                // The machine is a clock behind the path, which has just popped the final move.
                // An odd permutation ends here too, as 1 2 3 4 6 5.
                self.stopped.d.next = true;
                self.sorted.d.next = self.machine.done_o.val();
            } else if self.allowance.q.val().any() && !self.push.data.val().all() {
                self.path.d.next = ((self.path.q.val() << 2) & 0xff_fff0)
                    | bit_cast::<24, 4>(self.push.data.val());
                self.allowance.d.next = self.allowance.q.val() - 1;
            } else {
                // At the root there is nothing to pop, and this starts a deeper round.
                self.path.d.next = (self.path.q.val() >> 2) | 0xc0_0000;
                self.allowance.d.next = self.allowance.q.val() + 1;
            }
            // Only numbers that are no permutation get this far.
            if self.allowance.q.val() == self.too_deep.val() {
                self.stopped.d.next = true;
            }
        }
        self.finished.next = self.stopped.q.val();
        self.answer.next = self.path.q.val() & 0x3f_ffff;
        if self.sorted.q.val() {
            self.answer.next = self.path.q.val() | 0xc0_0000;
        }
    }
}
