//! Counts each candidate's presses, a row a clock, and remembers the fewest.
//!
//! Under row-and-column rules it also decides which rows to invert. On an even width that is
//! forced: the odd rows. On an odd width every row must be even, and is free to take its lighter
//! side, except that the number of inverted rows has a fixed parity. If that comes out wrong, the
//! row whose lighter side is heaviest is *overturned*, as it loses least.

use super::ones::Ones;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Weigher {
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
    /// High for one clock, seven after `end_of_rows`.
    pub weighed: Signal<Out, Bit>,
    /// With `weighed`: the best so far.
    pub lighter: Signal<Out, Bit>,

    /// The rows are the best candidate's once more, and each is held until it is `settled`.
    pub telling: Signal<In, Bit>,
    /// High for one clock when `invert` has become valid for the row.
    pub settled: Signal<Out, Bit>,
    pub invert: Signal<Out, Bit>,

    /// Bit n: a row was fresh, or the rows ended, n + 1 clocks ago.
    row_age: Reg<Bits<5>>,
    end_age: Reg<Bits<7>>,
    width: Reg<Bits<5>>,
    // Row age 2
    ones: Ones,
    // Row age 3
    as_given: Reg<Bits<5>>,
    as_inverted: Reg<Bits<5>>,
    inverted: Reg<Bit>,
    // Row age 4
    cost: Reg<Bits<5>>,
    // Row age 5
    total: Reg<Bits<9>>,
    heaviest: Reg<Bits<3>>,
    odd_inversions: Reg<Bit>,
    impossible: Reg<Bit>,
    final_invert: Reg<Bit>,
    // The best candidate
    is_lighter: Reg<Bit>,
    have_best: Reg<Bit>,
    best_total: Reg<Bits<9>>,
    best_heaviest: Reg<Bits<3>>,
    must_overturn: Reg<Bit>,

    row_older: Signal<Local, Bits<5>>,
    end_older: Signal<Local, Bits<7>>,
    odd_width: Signal<Local, Bit>,
    wrong_parity: Signal<Local, Bit>,
    overturn: Signal<Local, Bit>,
    light_cost: Signal<Local, Bits<3>>,
    doubled: Signal<Local, Bits<5>>,
}

impl Weigher {
    pub fn new() -> Self {
        Self {
            ones: Ones::new(),
            ..Default::default()
        }
    }
}

impl Logic for Weigher {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            row_age,
            end_age,
            width,
            as_given,
            as_inverted,
            inverted,
            cost
        );
        dff_setup!(
            self,
            clock,
            total,
            heaviest,
            odd_inversions,
            impossible,
            final_invert
        );
        dff_setup!(
            self,
            clock,
            is_lighter,
            have_best,
            best_total,
            best_heaviest,
            must_overturn
        );
        clock!(self, clock, ones);
        self.row_older.next = self.row_age.q.val() << 1;
        self.row_age.d.next = self.row_older.val().replace_bit(0, self.fresh.val());
        self.end_older.next = self.end_age.q.val() << 1;
        self.end_age.d.next = self.end_older.val().replace_bit(0, self.end_of_rows.val());
        self.width.d.next = bit_cast::<5, 4>(self.last_column.val()) + 1;
        self.odd_width.next = !self.last_column.val().get_bit(0);
        self.wrong_parity.next = self.odd_inversions.q.val() != self.odd_total.val();
        self.light_cost.next = bit_cast::<3, 5>(self.cost.q.val());

        self.ones.row.next = self.presses.val();
        self.as_given.d.next = self.ones.count.val();
        self.as_inverted.d.next = self.width.q.val() - self.ones.count.val();
        self.inverted.d.next = self.row_column.val() && self.ones.count.val().get_bit(0);
        if self.row_column.val() && self.odd_width.val() {
            self.inverted.d.next =
                bit_cast::<4, 5>(self.ones.count.val()) > (self.last_column.val() >> 1);
        }

        // What the overturned row adds is counted as one more row.
        self.doubled.next = bit_cast::<5, 3>(self.heaviest.q.val()) << 1;
        self.cost.d.next = 0.into();
        if self.row_age.q.val().get_bit(2) {
            self.cost.d.next = self.as_given.q.val();
            if self.inverted.q.val() {
                self.cost.d.next = self.as_inverted.q.val();
                self.odd_inversions.d.next = !self.odd_inversions.q.val();
            }
            if self.row_column.val() && self.odd_width.val() && self.as_given.q.val().get_bit(0) {
                self.impossible.d.next = true;
            }
        } else if self.end_age.q.val().get_bit(3) && self.wrong_parity.val() {
            self.cost.d.next = self.width.q.val() - self.doubled.val();
        }

        self.total.d.next = self.total.q.val() + bit_cast::<9, 5>(self.cost.q.val());
        if self.row_age.q.val().get_bit(3) && (self.light_cost.val() > self.heaviest.q.val()) {
            self.heaviest.d.next = self.light_cost.val();
        }
        if self.start.val() {
            self.total.d.next = 0.into();
            self.heaviest.d.next = 0.into();
            self.odd_inversions.d.next = false;
            self.impossible.d.next = false;
        }

        self.is_lighter.d.next = self.end_age.q.val().get_bit(5)
            && !self.impossible.q.val()
            && (!self.have_best.q.val() || (self.total.q.val() < self.best_total.q.val()));
        self.have_best.d.next =
            !self.restart.val() && (self.have_best.q.val() || self.is_lighter.q.val());
        if self.is_lighter.q.val() {
            self.best_total.d.next = self.total.q.val();
            self.best_heaviest.d.next = self.heaviest.q.val();
            self.must_overturn.d.next = self.wrong_parity.val();
        }

        self.overturn.next =
            self.must_overturn.q.val() && (self.light_cost.val() == self.best_heaviest.q.val());
        if self.telling.val() && self.row_age.q.val().get_bit(3) {
            self.final_invert.d.next = self.inverted.q.val() != self.overturn.val();
            self.must_overturn.d.next = self.must_overturn.q.val() && !self.overturn.val();
        }

        self.found.next = self.have_best.q.val();
        self.weighed.next = self.end_age.q.val().get_bit(6);
        self.lighter.next = self.is_lighter.q.val();
        self.settled.next = self.row_age.q.val().get_bit(4);
        self.invert.next = self.row_column.val() && self.final_invert.q.val();
    }
}
