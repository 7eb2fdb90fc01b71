//! Gaussian elimination over GF(2), one column a clock, and the guess that it corrects.
//!
//! Two memories hold a pivot for each column: a residue whose lowest set bit is that column, and
//! the guess that leaves it. The residue is shifted down as it is reduced, so the column in hand is
//! always bit 0, and a stored pivot's bit 0 says that it exists. The upper half of the guesses'
//! memory holds the quiet patterns, at most 15, and then the best guess so far.

use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Basis<const SIDE: usize> {
    pub clock: Signal<In, Clock>,
    pub last_column: Signal<In, Bits<4>>,

    pub guess: Signal<Out, Bits<SIDE>>,
    /// Sets the guess to `seed`.
    pub sow: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SIDE>>,

    /// Starts to cancel `residue` with pivots, adding their guesses to the guess.
    pub reduce: Signal<In, Bit>,
    pub residue: Signal<In, Bits<SIDE>>,
    /// The reduction stores its outcome: a pivot if it gets stuck, and otherwise a quiet pattern.
    pub learning: Signal<In, Bit>,
    /// The reduction, which must be of zero, erases all pivots and quiet patterns.
    pub forgetting: Signal<In, Bit>,
    /// High for one clock at the end of the reduction.
    pub reduced: Signal<Out, Bit>,
    /// With `reduced`: a bit had no pivot.
    pub stuck: Signal<Out, Bit>,
    /// The number of quiet patterns.
    pub nullity: Signal<Out, Bits<4>>,

    /// Adds to the guess the quiet pattern that `pattern` named a clock ago.
    pub add: Signal<In, Bit>,
    pub pattern: Signal<In, Bits<4>>,
    /// Stores the guess as the best.
    pub keep: Signal<In, Bit>,
    /// Names the best guess in place of `pattern`.
    pub recall: Signal<In, Bit>,

    pivots: Ram<SIDE, 4>,
    guesses: Ram<SIDE, 5>,
    column: Reg<Bits<4>>,
    reading: Reg<Bit>,
    applying: Reg<Bit>,
    is_reduced: Reg<Bit>,
    is_stuck: Reg<Bit>,
    slot: Reg<Bits<5>>,
    patterns: Reg<Bits<4>>,
    rest: Reg<Bits<SIDE>>,
    sum: Reg<Bits<SIDE>>,
    hit: Signal<Local, Bit>,
    new_pivot: Signal<Local, Bit>,
    new_pattern: Signal<Local, Bit>,
    cancelled: Signal<Local, Bits<SIDE>>,
    first_pattern: Const<Bits<5>>,
    best: Const<Bits<5>>,
}

impl<const SIDE: usize> Basis<SIDE> {
    pub fn new() -> Self {
        Self {
            pivots: Ram::new(16),
            guesses: Ram::new(32),
            first_pattern: constant(16u8),
            best: constant(31u8),
            ..Default::default()
        }
    }
}

impl<const SIDE: usize> Logic for Basis<SIDE> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, column, reading, applying, is_reduced, is_stuck);
        dff_setup!(self, clock, slot, patterns, rest, sum);
        clock!(self, clock, pivots, guesses);

        // A column's pivot is read in one clock and applied in the next.
        self.column.d.next = 0.into();
        self.reading.d.next = self.reduce.val();
        self.pivots.read_address.next = self.column.q.val();
        self.guesses.read_address.next =
            self.first_pattern.val() | bit_cast::<5, 4>(self.pattern.val());
        self.slot.d.next = self.best.val();
        if self.reading.q.val() {
            self.column.d.next = self.column.q.val() + 1;
            self.reading.d.next = self.column.q.val() != self.last_column.val();
            self.guesses.read_address.next = bit_cast::<5, 4>(self.column.q.val());
            self.slot.d.next = bit_cast::<5, 4>(self.column.q.val());
        } else if self.recall.val() {
            self.guesses.read_address.next = self.best.val();
        } else if self.learning.val() {
            self.slot.d.next = self.first_pattern.val() | bit_cast::<5, 4>(self.patterns.q.val());
        }
        self.applying.d.next = self.reading.q.val();
        self.is_reduced.d.next = self.applying.q.val() && !self.reading.q.val();

        // The reduction does not stop at a missing pivot. Its later values are wrong, and are not
        // stored.
        self.hit.next = self.applying.q.val() && self.rest.q.val().get_bit(0);
        self.cancelled.next = self.rest.q.val();
        if self.rest.q.val().get_bit(0) {
            self.cancelled.next = self.rest.q.val() ^ self.pivots.read_data.val();
        }
        if self.applying.q.val() {
            self.rest.d.next = self.cancelled.val() >> 1;
            self.is_stuck.d.next = self.is_stuck.q.val() || self.cancelled.val().get_bit(0);
        } else if !self.reading.q.val() {
            self.rest.d.next = self.residue.val();
            self.is_stuck.d.next = false;
        }
        if self.sow.val() {
            self.sum.d.next = self.seed.val();
        } else if self.hit.val() || self.add.val() {
            self.sum.d.next = self.sum.q.val() ^ self.guesses.read_data.val();
        }

        self.new_pivot.next = self.learning.val()
            && !self.is_stuck.q.val()
            && self.hit.val()
            && !self.pivots.read_data.val().get_bit(0);
        self.new_pattern.next =
            self.learning.val() && !self.is_stuck.q.val() && self.is_reduced.q.val();
        if self.forgetting.val() {
            self.patterns.d.next = 0.into();
        } else if self.new_pattern.val() {
            self.patterns.d.next = self.patterns.q.val() + 1;
        }
        self.pivots.write.next =
            self.new_pivot.val() || (self.forgetting.val() && self.applying.q.val());
        self.pivots.write_address.next = bit_cast::<4, 5>(self.slot.q.val());
        self.pivots.write_data.next = self.rest.q.val();
        self.guesses.write.next = self.new_pivot.val() || self.new_pattern.val() || self.keep.val();
        self.guesses.write_address.next = self.slot.q.val();
        self.guesses.write_data.next = self.sum.q.val();

        self.guess.next = self.sum.q.val();
        self.reduced.next = self.is_reduced.q.val();
        self.stuck.next = self.is_stuck.q.val();
        self.nullity.next = self.patterns.q.val();
    }
}
