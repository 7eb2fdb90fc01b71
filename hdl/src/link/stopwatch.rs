//! Counts the cycles that a request takes, and times its heartbeats.

use crate::prelude::*;
use crate::protocol::HEARTBEAT_CYCLES;

/// A 32-bit count that is read a byte at a time, which also clears it. Inputs act on the second
/// clock.
#[derive(LogicBlock, Default)]
pub struct Stopwatch {
    pub clock: Signal<In, Clock>,
    pub run: Signal<In, Bit>,
    /// The count's low byte.
    pub data: Signal<Out, Bits<8>>,
    /// Shifts that byte out.
    pub take: Signal<In, Bit>,
    /// High for one clock when a heartbeat is due. Shifting raises it too, while the framer is
    /// busy.
    pub beat: Signal<Out, Bit>,

    /// Two halves, with the carry a clock late: one chain of 32 bits would limit the UP5K's clock.
    low: Counter<16>,
    high: Counter<16>,
    changing: Reg<Bit>,
    high_changing: Reg<Bit>,
    shifting: Reg<Bit>,
    phase: Reg<Bit>,
    due: Reg<Bit>,
    next_phase: Signal<Local, Bit>,
    phase_bit: Const<Bits<4>>,
}

impl Stopwatch {
    pub fn new() -> Self {
        Self {
            low: Counter::up(16),
            high: Counter::up(16),
            // Half the promised interval, which leaves room for the link's own delays.
            phase_bit: constant(HEARTBEAT_CYCLES.ilog2() - 1),
            ..Default::default()
        }
    }
}

impl Logic for Stopwatch {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, low, high, changing, high_changing, shifting, phase, due);
        self.changing.d.next = self.run.val() || self.take.val();
        self.shifting.d.next = self.take.val();
        self.high_changing.d.next = self.take.val()
            || (self.changing.q.val() && !self.shifting.q.val() && self.low.q.val().all());
        self.low.enable.next = self.changing.q.val();
        self.low.load.next = self.shifting.q.val();
        self.low.value.next = (self.high.q.val() << 8) | (self.low.q.val() >> 8);
        self.high.enable.next = self.high_changing.q.val();
        self.high.load.next = self.shifting.q.val();
        self.high.value.next = self.high.q.val() >> 8;
        self.data.next = bit_cast::<8, 16>(self.low.q.val());

        self.next_phase.next = self.low.q.val().get_bit(self.phase_bit.val().index());
        self.phase.d.next = self.next_phase.val();
        self.due.d.next = self.phase.q.val() != self.next_phase.val();
        self.beat.next = self.due.q.val();
    }
}
