//! Permutations with a remnant, in gateware.

use std::array::from_fn;

use crate::prelude::*;

/// Visits every ordered choice of `TAKE` from `N` digits: the chosen lead, the remnant follows.
///
/// Each step rotates the digits from one position, the level, to the end. At the deepest level that
/// offers each digit of the tail in turn. A full turn puts the tail back as it was, and then one
/// step at the level above follows, as the carry does in a counter. So a digit only ever takes its
/// right neighbour's value, and just the last needs a multiplexer.
#[derive(LogicBlock)]
pub struct Chooser<const N: usize, const TAKE: usize> {
    pub clock: Signal<In, Clock>,
    /// While this is low, the chooser loads `items` and goes back to the start.
    pub run: Signal<In, Bit>,
    pub items: [Signal<In, Bits<4>>; N],
    pub advance: Signal<In, Bit>,
    pub digits: [Signal<Out, Bits<4>>; N],
    /// `digits` is a choice that has not been offered before. It is low during a carry.
    pub valid: Signal<Out, Bit>,
    pub exhausted: Signal<Out, Bit>,

    row: [Reg<Bits<4>>; N],
    /// It falls below zero at the end.
    level: Reg<Bits<4>>,
    /// For each level. It is below zero during the step that completes a turn.
    steps_left: [Reg<Bits<4>>; TAKE],
    front: Signal<Local, Bits<4>>,
    carry: Signal<Local, Bit>,
    positions: [Const<Bits<4>>; N],
    full_turn: [Const<Bits<4>>; TAKE],
    deepest: Const<Bits<4>>,
}

impl<const N: usize, const TAKE: usize> Default for Chooser<N, TAKE> {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            run: Signal::default(),
            items: from_fn(|_| Signal::default()),
            advance: Signal::default(),
            digits: from_fn(|_| Signal::default()),
            valid: Signal::default(),
            exhausted: Signal::default(),
            row: from_fn(|_| Reg::default()),
            level: Reg::default(),
            steps_left: from_fn(|_| Reg::default()),
            front: Signal::default(),
            carry: Signal::default(),
            positions: from_fn(constant),
            full_turn: from_fn(|level| constant(N - level - 2)),
            deepest: constant(TAKE - 1),
        }
    }
}

impl<const N: usize, const TAKE: usize> Logic for Chooser<N, TAKE> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, level);
        self.front.next = self.row[0].q.val();
        self.carry.next = false;
        for k in 0..TAKE {
            self.steps_left[k].clock.next = self.clock.val();
            self.steps_left[k].d.next = self.steps_left[k].q.val();
            if self.level.q.val() == self.positions[k].val() {
                self.front.next = self.row[k].q.val();
                self.carry.next = self.steps_left[k].q.val().get_bit(3);
                if self.advance.val() {
                    self.steps_left[k].d.next = self.steps_left[k].q.val() - 1;
                    if self.steps_left[k].q.val().get_bit(3) {
                        self.steps_left[k].d.next = self.full_turn[k].val();
                    }
                }
            }
        }

        for k in 0..N {
            self.row[k].clock.next = self.clock.val();
            self.row[k].d.next = self.row[k].q.val();
            self.digits[k].next = self.row[k].q.val();
        }
        if self.advance.val() {
            for k in 1..N {
                if self.level.q.val() < self.positions[k].val() {
                    self.row[k - 1].d.next = self.row[k].q.val();
                }
            }
            // rust-hdl accepts `N` in a loop's bounds, but not in an index.
            for last in (N - 1)..N {
                self.row[last].d.next = self.front.val();
            }
            if self.carry.val() {
                self.level.d.next = self.level.q.val() - 1;
            } else if !self.level.q.val().get_bit(3) {
                self.level.d.next = self.deepest.val();
            }
        }

        if !self.run.val() {
            self.level.d.next = self.deepest.val();
            for k in 0..TAKE {
                self.steps_left[k].d.next = self.full_turn[k].val();
            }
            for k in 0..N {
                self.row[k].d.next = self.items[k].val();
            }
        }
        self.valid.next = self.level.q.val() == self.deepest.val();
        self.exhausted.next = self.level.q.val().get_bit(3);
    }
}
