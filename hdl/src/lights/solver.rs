//! Sequences the search, which is the same for both modes.
//!
//! Once for each size and mode, it chases every one-bit guess across a dark board and reduces the
//! residues: that gives the pivots and the quiet patterns. For each board, it chases the zero guess
//! and cancels the residue, which fails or gives one solution. Then it counts the presses of that
//! solution plus every sum of quiet patterns, and chases the best once more to send its rows.

use super::positions::{one_hot, up_to};
use super::{basis::Basis, chase::Chase, gray::Gray, press_counter::PressCounter};
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Idle,
    Forget,
    Seed,
    Probe,
    Reduce,
    Try,
    Count,
    Recall,
    Restore,
    Decide,
    Send,
}

#[derive(LogicBlock, Default)]
pub struct LightsSolver<const SIDE: usize> {
    pub clock: Signal<In, Clock>,
    pub row_column: Signal<In, Bit>,
    pub last_row: Signal<In, Bits<4>>,
    pub last_column: Signal<In, Bits<4>>,
    /// High for one clock after any of the above has changed.
    pub prepare: Signal<In, Bit>,

    // Storing the board, which may overlap the preparation
    pub write: Signal<In, Bit>,
    pub write_row: Signal<In, Bits<4>>,
    pub lights: Signal<In, Bits<SIDE>>,

    /// Held high until `decided`.
    pub request: Signal<In, Bit>,
    /// Ends the search with the best candidate so far.
    pub hurry: Signal<In, Bit>,
    pub decided: Signal<Out, Bit>,
    /// Valid from `decided`. If it is high, every row of presses must be taken.
    pub solvable: Signal<Out, Bit>,
    pub presses: Signal<Out, Bits<SIDE>>,
    pub offered: Signal<Out, Bit>,
    pub take: Signal<In, Bit>,
    pub working: Signal<Out, Bit>,

    chase: Chase<SIDE>,
    basis: Basis<SIDE>,
    gray: Gray<SIDE>,
    press_counter: PressCounter,
    columns: Lookup<SIDE, 4>,
    units: Lookup<SIDE, 4>,
    state: Reg<Step>,
    mask: Reg<Bits<SIDE>>,
    learning: Reg<Bit>,
    unit: Reg<Bits<4>>,
    advance: Reg<Bit>,
    answer: Reg<Bits<SIDE>>,
    answered: Reg<Bit>,
}

impl<const SIDE: usize> LightsSolver<SIDE> {
    pub fn new() -> Self {
        Self {
            chase: Chase::new(),
            basis: Basis::new(),
            gray: Gray::new(),
            press_counter: PressCounter::new(SIDE),
            columns: up_to(),
            units: one_hot(),
            ..Default::default()
        }
    }
}

impl<const SIDE: usize> Logic for LightsSolver<SIDE> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, mask, learning, unit, advance, answer, answered);
        clock!(self, clock, chase, basis, gray, press_counter);
        self.chase.start.next = false;
        self.basis.sow.next = false;
        self.basis.reduce.next = false;
        self.basis.add.next = false;
        self.press_counter.end_of_rows.next = false;
        self.advance.d.next = true;
        self.answered.d.next = false;

        match self.state.q.val() {
            Step::Idle => {
                self.unit.d.next = 0.into();
                self.learning.d.next = self.prepare.val();
                self.basis.reduce.next = self.prepare.val();
                if self.prepare.val() {
                    self.state.d.next = Step::Forget;
                } else if self.request.val() {
                    self.state.d.next = Step::Seed;
                }
            }
            Step::Forget => {
                if self.basis.reduced.val() {
                    self.state.d.next = Step::Seed;
                }
            }
            Step::Seed => {
                self.basis.sow.next = true;
                self.state.d.next = Step::Probe;
            }
            Step::Probe => {
                self.chase.start.next = true;
                self.state.d.next = Step::Reduce;
            }
            Step::Reduce => {
                self.basis.reduce.next = self.chase.done.val();
                if self.basis.reduced.val() {
                    self.unit.d.next = self.unit.q.val() + 1;
                    if !self.learning.q.val() && self.basis.stuck.val() {
                        self.state.d.next = Step::Decide;
                    } else if !self.learning.q.val() {
                        self.state.d.next = Step::Try;
                    } else if self.unit.q.val() == self.last_column.val() {
                        self.state.d.next = Step::Idle;
                    } else {
                        self.state.d.next = Step::Seed;
                    }
                }
            }
            Step::Try => {
                self.chase.start.next = true;
                self.state.d.next = Step::Count;
            }
            Step::Count => {
                self.press_counter.end_of_rows.next = self.chase.done.val();
                self.basis.add.next = self.press_counter.weighed.val();
                if self.press_counter.weighed.val()
                    && (self.gray.exhausted.val() || self.hurry.val())
                {
                    self.state.d.next = Step::Recall;
                } else if self.press_counter.weighed.val() {
                    self.state.d.next = Step::Try;
                }
            }
            Step::Recall => {
                self.basis.sow.next = true;
                self.state.d.next = Step::Restore;
            }
            Step::Restore => {
                self.basis.add.next = true;
                self.state.d.next = Step::Decide;
            }
            Step::Decide => {
                self.chase.start.next = self.press_counter.found.val();
                self.advance.d.next = false;
                self.state.d.next = Step::Idle;
                if self.press_counter.found.val() {
                    self.state.d.next = Step::Send;
                }
            }
            Step::Send => {
                self.advance.d.next = self.take.val();
                // Classic rows are never inverted, so they need not wait for the press counter.
                self.answered.d.next = (self.answered.q.val() && !self.take.val())
                    || (self.row_column.val() && self.press_counter.settled.val())
                    || (!self.row_column.val() && self.chase.fresh.val());
                if self.chase.done.val() {
                    self.state.d.next = Step::Idle;
                }
            }
        }

        self.columns.address.next = self.last_column.val();
        self.mask.d.next = self.columns.data.val();
        self.chase.row_column.next = self.row_column.val();
        self.chase.last_row.next = self.last_row.val();
        self.chase.mask.next = self.mask.q.val();
        self.chase.write.next = self.write.val();
        self.chase.write_row.next = self.write_row.val();
        self.chase.lights.next = self.lights.val();
        self.chase.guess.next = self.basis.guess.val();
        self.chase.dark.next = self.learning.q.val();
        self.chase.advance.next = self.advance.q.val();

        self.units.address.next = self.unit.q.val();
        self.basis.seed.next = 0.into();
        if self.learning.q.val() {
            self.basis.seed.next = self.units.data.val();
        }
        self.basis.last_column.next = self.last_column.val();
        self.basis.residue.next = self.chase.residue.val();
        self.basis.learning.next = self.learning.q.val();
        self.basis.forgetting.next = self.state.q.val() == Step::Forget;
        self.basis.pattern.next = self.gray.pattern.val();
        self.basis.keep.next = self.press_counter.lighter.val();
        self.basis.recall.next = self.state.q.val() == Step::Recall;

        self.gray.nullity.next = self.basis.nullity.val();
        self.gray.restart.next = self.basis.reduced.val();
        self.gray.step.next = self.press_counter.weighed.val();

        self.press_counter.row_column.next = self.row_column.val();
        self.press_counter.last_column.next = self.last_column.val();
        self.press_counter.restart.next = self.basis.reduced.val();
        self.press_counter.start.next = self.state.q.val() == Step::Try;
        self.press_counter.presses.next = bit_cast::<16, SIDE>(self.chase.presses.val());
        self.press_counter.fresh.next = self.chase.fresh.val();
        self.press_counter.odd_total.next = self.chase.odd_total.val();
        self.press_counter.telling.next = self.state.q.val() == Step::Send;

        self.answer.d.next = self.chase.presses.val();
        if self.press_counter.invert.val() {
            self.answer.d.next = self.chase.presses.val() ^ self.mask.q.val();
        }
        self.decided.next = self.state.q.val() == Step::Decide;
        self.solvable.next = self.press_counter.found.val();
        self.presses.next = self.answer.q.val();
        self.offered.next = self.answered.q.val();
        self.working.next = (self.state.q.val() != Step::Idle) && !self.answered.q.val();
    }
}
