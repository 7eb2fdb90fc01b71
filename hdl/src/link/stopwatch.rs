//! Counts the cycles that a request takes, and times its heartbeats.

use super::counter::Counter;
use crate::prelude::*;
use crate::protocol::HEARTBEAT_CYCLES;

/// A 32-bit count that is read a byte at a time, which also clears it. Inputs act on the second clock.
#[derive(LogicBlock, Default)]
pub struct Stopwatch {
    pub clock: Signal<In, Clock>,
    pub run: Signal<In, Bit>,
    /// The count's low byte.
    pub data: Signal<Out, Bits<8>>,
    /// Shifts that byte out.
    pub take: Signal<In, Bit>,
    /// High for one clock when a heartbeat is due. Shifting raises it too, while the framer is busy.
    pub beat: Signal<Out, Bit>,

    cycles: Counter<32>,
    changing: Reg<Bit>,
    shifting: Reg<Bit>,
    phase: Reg<Bit>,
    due: Reg<Bit>,
    next_phase: Signal<Local, Bit>,
    phase_bit: Const<Bits<5>>,
}

impl Stopwatch {
    pub fn new() -> Self {
        Self {
            cycles: Counter::up(32),
            // Half the promised interval, which leaves room for the link's own delays.
            phase_bit: constant(HEARTBEAT_CYCLES.ilog2() - 1),
            ..Default::default()
        }
    }
}

impl Logic for Stopwatch {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, cycles, changing, shifting, phase, due);
        self.changing.d.next = self.run.val() || self.take.val();
        self.shifting.d.next = self.take.val();
        self.cycles.enable.next = self.changing.q.val();
        self.cycles.load.next = self.shifting.q.val();
        self.cycles.value.next = self.cycles.q.val() >> 8;
        self.data.next = bit_cast::<8, 32>(self.cycles.q.val());

        self.next_phase.next = self.cycles.q.val().get_bit(self.phase_bit.val().index());
        self.phase.d.next = self.next_phase.val();
        self.due.d.next = self.phase.q.val() != self.next_phase.val();
        self.beat.next = self.due.q.val();
    }
}
