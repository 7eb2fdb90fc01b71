//! One press for each time that a bouncing contact closes.

use crate::prelude::*;

/// A contact counts as changed once it has held still for this long. Tactile switches bounce for
/// a few milliseconds at most.
const SETTLE_MS: u32 = 5;

#[derive(LogicBlock, Default)]
pub struct Debouncer {
    pub clock: Signal<In, Clock>,
    /// High while the contact is closed. It need not be synchronous.
    pub contact: Signal<In, Bit>,
    /// Rises with a press, and stays until `take`.
    pub pressed: Signal<Out, Bit>,
    pub take: Signal<In, Bit>,

    /// The contact may change on a clock edge, so it passes two flip-flops before it is used.
    sampled: Reg<Bit>,
    level: Reg<Bit>,
    settled: Reg<Bit>,
    /// Clocks for which `level` has differed from `settled`.
    differed: Reg<Bits<22>>,
    is_due: Reg<Bit>,
    waiting: Reg<Bit>,
    limit: Const<Bits<22>>,
}

impl Debouncer {
    pub fn new(clock_hz: u32) -> Self {
        Self { limit: constant(clock_hz / 1000 * SETTLE_MS), ..Default::default() }
    }
}

impl Logic for Debouncer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sampled, level, settled, differed, is_due, waiting);
        self.sampled.d.next = self.contact.val();
        self.level.d.next = self.sampled.q.val();

        self.differed.d.next = 0.into();
        if self.level.q.val() != self.settled.q.val() {
            self.differed.d.next = self.differed.q.val() + 1;
        }
        self.is_due.d.next = self.differed.q.val() == self.limit.val();

        if self.take.val() {
            self.waiting.d.next = false;
        }
        if self.is_due.q.val() {
            self.settled.d.next = !self.settled.q.val();
            if !self.settled.q.val() {
                self.waiting.d.next = true;
            }
        }
        self.pressed.next = self.waiting.q.val();
    }
}
