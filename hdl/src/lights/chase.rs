//! Holds a board, and derives a row of presses each clock from a guess that is one row wide.
//!
//! Under classic rules the guess is the top row's presses, and each later row presses below what
//! is still lit. Under row-and-column rules the guess is the parity of the presses in each column,
//! and a row's presses are its lights plus the guess, or the inverse of that.
//!
//! Either way a run leaves a *residue* that is linear in guess and lights, and zero for a solution.

use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Chase<const SIDE: usize> {
    pub clock: Signal<In, Clock>,
    pub row_column: Signal<In, Bit>,
    pub last_row: Signal<In, Bits<4>>,
    /// The columns on the board.
    pub mask: Signal<In, Bits<SIDE>>,

    // Storing the board
    pub write: Signal<In, Bit>,
    pub write_row: Signal<In, Bits<4>>,
    pub lights: Signal<In, Bits<SIDE>>,

    // A run
    pub start: Signal<In, Bit>,
    /// Steady from `start` to `done`.
    pub guess: Signal<In, Bits<SIDE>>,
    /// Run as if every light were out.
    pub dark: Signal<In, Bit>,
    /// `presses` holds each row until this is high.
    pub advance: Signal<In, Bit>,
    pub presses: Signal<Out, Bits<SIDE>>,
    /// `presses` shows a row for the first time.
    pub fresh: Signal<Out, Bit>,
    /// High for one clock after the last row.
    pub done: Signal<Out, Bit>,
    /// Valid with `done`, and zero between runs.
    pub residue: Signal<Out, Bits<SIDE>>,
    /// Under row-and-column rules, the guess implies an odd number of presses.
    pub odd_total: Signal<Out, Bit>,

    board: Ram<SIDE, 4>,
    row: Reg<Bits<4>>,
    running: Reg<Bit>,
    closing: Reg<Bit>,
    showing: Reg<Bit>,
    is_fresh: Reg<Bit>,
    is_done: Reg<Bit>,
    odd_guess: Reg<Bit>,
    current: Reg<Bits<SIDE>>,
    /// The row before `current`; under row-and-column rules, the sum of all before it.
    behind: Reg<Bits<SIDE>>,
    following: Signal<Local, Bits<SIDE>>,
    passed: Signal<Local, Bits<SIDE>>,
    moving: Signal<Local, Bit>,
    at_last_row: Signal<Local, Bit>,
}

impl<const SIDE: usize> Chase<SIDE> {
    pub fn new() -> Self {
        Self { board: Ram::new(16), ..Default::default() }
    }
}

impl<const SIDE: usize> Logic for Chase<SIDE> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, row, running, closing, showing, is_fresh, is_done);
        dff_setup!(self, clock, odd_guess, current, behind);
        clock!(self, clock, board);
        self.moving.next = self.advance.val() || !self.showing.q.val();
        self.at_last_row.next = self.row.q.val() == self.last_row.val();

        // `current` takes the guess and then a value for each row of lights. Classic presses are
        // all of those but the last; row-and-column presses are all but the first.
        if !self.running.q.val() {
            self.row.d.next = 0.into();
            self.running.d.next = self.start.val();
            self.showing.d.next = self.start.val() && !self.row_column.val();
        } else if self.moving.val() {
            self.row.d.next = self.row.q.val() + 1;
            self.running.d.next = !self.closing.q.val();
            self.closing.d.next = self.at_last_row.val();
            self.showing.d.next =
                !self.closing.q.val() && (self.row_column.val() || !self.at_last_row.val());
        }
        self.is_fresh.d.next = self.moving.val() && self.showing.d.val();
        self.is_done.d.next = self.moving.val() && self.closing.q.val();

        self.following.next = self.guess.val();
        if self.running.q.val() && !self.row_column.val() {
            self.following.next = self.behind.q.val()
                ^ self.current.q.val()
                ^ (self.current.q.val() << 1)
                ^ (self.current.q.val() >> 1);
        }
        if self.running.q.val() && !self.dark.val() {
            self.following.next = self.following.val() ^ self.board.read_data.val();
        }

        // The columns' parities must be the guess, counting the rows that `PressCounter` will
        // invert. Those are odd in number exactly if the guess is odd.
        self.odd_guess.d.next = self.row_column.val() && self.guess.val().xor();
        self.passed.next = self.current.q.val();
        if self.row_column.val() {
            self.passed.next = self.current.q.val() ^ self.behind.q.val();
        }
        if self.closing.q.val() && self.odd_guess.q.val() {
            self.passed.next = !self.passed.val();
        }
        if self.moving.val() {
            self.current.d.next = self.following.val() & self.mask.val();
            self.behind.d.next = self.passed.val();
            if !self.running.q.val() {
                self.behind.d.next = 0.into();
            }
        }

        self.board.write.next = self.write.val();
        self.board.write_address.next = self.write_row.val();
        self.board.write_data.next = self.lights.val();
        self.board.read_address.next = self.row.d.val();
        self.presses.next = self.current.q.val();
        self.fresh.next = self.is_fresh.q.val();
        self.done.next = self.is_done.q.val();
        self.residue.next = self.behind.q.val();
        self.odd_total.next = self.odd_guess.q.val();
    }
}
