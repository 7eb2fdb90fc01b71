//! Counts each candidate's presses, a row a clock, and remembers the fewest.
//!
//! Under row-and-column rules it also decides which rows to invert. On an even width that is
//! forced: the odd rows. On an odd width every row must be even, and may be inverted if that takes
//! fewer presses, except that the number of inverted rows has a fixed parity. If that comes out
//! wrong, one row is *overturned*: it takes the other choice. That is the row for which this adds
//! the fewest presses.

use super::{at_most::AtMost, ones::Ones};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct PressCounter {
    pub clock: Signal<In, Clock>,
    pub row_column: Signal<In, Bit>,
    pub last_column: Signal<In, Bits<4>>,

    /// Forgets the best candidate.
    pub restart: Signal<In, Bit>,
    /// Some candidate since `restart` is a solution.
    pub found: Signal<Out, Bit>,

    // One candidate
    pub start: Signal<In, Bit>,
    pub presses: Signal<In, Bits<16>>,
    pub fresh: Signal<In, Bit>,
    /// At least a clock after the last `fresh`.
    pub end_of_rows: Signal<In, Bit>,
    pub odd_total: Signal<In, Bit>,
    /// High for one clock, six after `end_of_rows`.
    pub weighed: Signal<Out, Bit>,
    /// With `weighed`: the best so far.
    pub lighter: Signal<Out, Bit>,

    /// The rows are the best candidate's once more, and each is held until it is `settled`.
    pub telling: Signal<In, Bit>,
    /// High for one clock when `invert` has become valid for the row.
    pub settled: Signal<Out, Bit>,
    pub invert: Signal<Out, Bit>,

    /// Bit n: a row was fresh, or the rows ended, n + 1 clocks ago.
    row_age: Reg<Bits<4>>,
    end_age: Reg<Bits<6>>,
    /// The width's complement, so that subtracting from the width needs no inverters.
    not_width: Reg<Bits<5>>,
    not_widths: Lookup<5, 4>,
    // Two clocks after a row
    ones: Ones,
    light_side: AtMost<4>,
    // Three clocks after
    inverted: Reg<Bit>,
    cost: Reg<Bits<5>>,
    not_heavier: AtMost<3>,
    // Four clocks after
    total: Reg<Bits<9>>,
    heaviest: Reg<Bits<3>>,
    odd_inversions: Reg<Bit>,
    impossible: Reg<Bit>,
    final_invert: Reg<Bit>,
    // The best candidate
    no_gain: AtMost<9>,
    is_lighter: Reg<Bit>,
    have_best: Reg<Bit>,
    best_total: Reg<Bits<9>>,
    best_heaviest: Reg<Bits<3>>,
    must_overturn: Reg<Bit>,

    /// The bits that a row's and a board's presses can reach. Synthesis drops the others.
    row_bits: Const<Bits<5>>,
    total_bits: Const<Bits<9>>,
    row_older: Signal<Local, Bits<4>>,
    end_older: Signal<Local, Bits<6>>,
    free_rows: Signal<Local, Bit>,
    half_width: Signal<Local, Bits<3>>,
    count: Signal<Local, Bits<5>>,
    inverting: Signal<Local, Bit>,
    not_zeros: Signal<Local, Bits<5>>,
    half_loss: Signal<Local, Bits<3>>,
    sum: Signal<Local, Bits<9>>,
    light_cost: Signal<Local, Bits<3>>,
    wrong_parity: Signal<Local, Bit>,
    overturn: Signal<Local, Bit>,
}

impl PressCounter {
    pub fn new(side: usize) -> Self {
        let bits_up_to = |most: usize| (most + 1).next_power_of_two() - 1;
        Self {
            not_widths: lookup((1..=16u8).map(|width| !width % 32)),
            ones: Ones::new(),
            row_bits: constant(bits_up_to(side)),
            total_bits: constant(bits_up_to(side * side)),
            ..Default::default()
        }
    }
}

impl Logic for PressCounter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, row_age, end_age, not_width, inverted, cost);
        dff_setup!(self, clock, total, heaviest, odd_inversions, impossible);
        dff_setup!(self, clock, final_invert, is_lighter, have_best);
        dff_setup!(self, clock, best_total, best_heaviest, must_overturn);
        clock!(self, clock, ones);
        self.row_older.next = self.row_age.q.val() << 1;
        self.end_older.next = self.end_age.q.val() << 1;
        self.row_age.d.next = self.row_older.val().replace_bit(0, self.fresh.val());
        self.end_age.d.next = self.end_older.val().replace_bit(0, self.end_of_rows.val());
        self.not_widths.address.next = self.last_column.val();
        self.not_width.d.next = self.not_widths.data.val();
        self.free_rows.next = self.row_column.val() && !self.last_column.val().get_bit(0);
        self.half_width.next = self.last_column.val().get_bits::<3>(1);

        self.ones.row.next = self.presses.val();
        self.count.next = self.ones.count.val() & self.row_bits.val();
        self.not_zeros.next = self.count.val() + self.not_width.q.val();
        self.light_side.value.next = bit_cast::<4, 5>(self.count.val());
        self.light_side.limit.next = bit_cast::<4, 3>(self.half_width.val());
        self.inverting.next = self.row_column.val() && self.count.val().get_bit(0);
        if self.free_rows.val() {
            self.inverting.next = !self.light_side.holds.val();
        }
        self.inverted.d.next = self.inverting.val();

        // What the overturned row adds is counted as one more row.
        self.wrong_parity.next = self.odd_inversions.q.val() != self.odd_total.val();
        self.half_loss.next = self.half_width.val() - self.heaviest.q.val();
        self.cost.d.next = 0.into();
        if self.row_age.q.val().get_bit(1) {
            self.cost.d.next = self.count.val();
            if self.inverting.val() {
                self.cost.d.next = !self.not_zeros.val() & self.row_bits.val();
            }
            if self.free_rows.val() && self.count.val().get_bit(0) {
                self.impossible.d.next = true;
            }
        } else if self.end_age.q.val().get_bit(2) && self.wrong_parity.val() {
            self.cost.d.next = (bit_cast::<5, 3>(self.half_loss.val()) << 1) | 1;
        }

        self.sum.next = self.total.q.val() + bit_cast::<9, 5>(self.cost.q.val());
        self.total.d.next = self.sum.val() & self.total_bits.val();
        self.light_cost.next = bit_cast::<3, 5>(self.cost.q.val());
        self.not_heavier.value.next = self.light_cost.val();
        self.not_heavier.limit.next = self.heaviest.q.val();
        self.overturn.next =
            self.must_overturn.q.val() && (self.light_cost.val() == self.best_heaviest.q.val());
        if self.row_age.q.val().get_bit(2) {
            self.odd_inversions.d.next = self.odd_inversions.q.val() != self.inverted.q.val();
            if !self.not_heavier.holds.val() {
                self.heaviest.d.next = self.light_cost.val();
            }
            self.final_invert.d.next = self.inverted.q.val() != self.overturn.val();
            if self.telling.val() && self.overturn.val() {
                self.must_overturn.d.next = false;
            }
        }
        if self.start.val() {
            self.total.d.next = 0.into();
            self.heaviest.d.next = 0.into();
            self.odd_inversions.d.next = false;
            self.impossible.d.next = false;
        }

        self.no_gain.value.next = self.best_total.q.val();
        self.no_gain.limit.next = self.total.q.val();
        self.is_lighter.d.next = self.end_age.q.val().get_bit(4)
            && !self.impossible.q.val()
            && !(self.have_best.q.val() && self.no_gain.holds.val());
        self.have_best.d.next =
            !self.restart.val() && (self.have_best.q.val() || self.is_lighter.q.val());
        if self.is_lighter.q.val() {
            self.best_total.d.next = self.total.q.val();
            self.best_heaviest.d.next = self.heaviest.q.val();
            self.must_overturn.d.next = self.wrong_parity.val();
        }

        self.found.next = self.have_best.q.val();
        self.weighed.next = self.end_age.q.val().get_bit(5);
        self.lighter.next = self.is_lighter.q.val();
        self.settled.next = self.row_age.q.val().get_bit(3);
        self.invert.next = self.final_invert.q.val();
    }
}
