//! Notices an Abandon request as it arrives, however much waits ahead of it.

use crate::prelude::*;
use crate::protocol::Opcode;

/// It watches the deframer's output directly, so it also sees a request that the FIFO has no room
/// for.
#[derive(LogicBlock, Default)]
pub struct AbandonDetector {
    pub clock: Signal<In, Clock>,

    // From the deframer
    pub data: Signal<In, Bits<8>>,
    pub valid: Signal<In, Bit>,
    pub intact: Signal<In, Bit>,
    pub frame_over: Signal<In, Bit>,

    /// High from the end of such a request until `caught_up`.
    pub abandon: Signal<Out, Bit>,
    pub caught_up: Signal<In, Bit>,

    /// A bit for each byte of the header that has passed: length, sequence number and opcode.
    passed: Reg<Bits<3>>,
    named: Reg<Bit>,
    abandoning: Reg<Bit>,
    opcode: Const<Bits<8>>,
}

impl AbandonDetector {
    pub fn new() -> Self {
        Self { opcode: constant(Opcode::ABANDON.0), ..Default::default() }
    }
}

impl Logic for AbandonDetector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, passed, named, abandoning);
        if self.frame_over.val() {
            self.passed.d.next = 0.into();
        } else if self.valid.val() && !self.passed.q.val().all() {
            self.passed.d.next = (self.passed.q.val() << 1) | 1;
            self.named.d.next = self.data.val() == self.opcode.val();
        }
        self.abandoning.d.next = (self.intact.val() && self.named.q.val())
            || (self.abandoning.q.val() && !self.caught_up.val());
        self.abandon.next = self.abandoning.q.val();
    }
}
