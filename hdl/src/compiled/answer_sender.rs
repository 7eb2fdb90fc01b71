//! Sends an answer while the next search runs.

use crate::prelude::*;
use crate::protocol::compiled::{ENDING_BITS, Ending};

/// Sends a path and an ending as one number, seven bits a byte, until only zeros are left.
#[derive(LogicBlock, Default)]
pub struct AnswerSender {
    pub clock: Signal<In, Clock>,
    /// Takes `ending`, and `path` if that is a solution. Raise it only while `idle` is high.
    pub load: Signal<In, Bit>,
    pub ending: Signal<In, Ending>,
    pub path: Bus<In>,
    /// Drops the bytes that have not been sent.
    pub clear: Signal<In, Bit>,
    pub idle: Signal<Out, Bit>,

    // As in `EnginePort`
    pub tx_data: Signal<Out, Bits<8>>,
    pub tx_valid: Signal<Out, Bit>,
    pub tx_take: Signal<In, Bit>,

    number: BusReg,
    full: Reg<Bit>,
    /// `full`, delayed by a clock so that `more` is valid for the byte on offer.
    offered: Reg<Bit>,
    more: Reg<Bit>,
    rest: Bus<Local>,
    code: Signal<Local, Bits<2>>,
}

impl AnswerSender {
    pub fn new(path_bits: usize) -> Self {
        Self {
            path: Bus::new(path_bits),
            number: BusReg::new(path_bits + ENDING_BITS),
            rest: Bus::new(path_bits + ENDING_BITS),
            ..Default::default()
        }
    }
}

impl Logic for AnswerSender {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, number, full, offered, more);
        self.rest.next = self.number.q.val() >> 7;
        self.code.next = self.ending.val().into();
        self.more.d.next = self.rest.val().any();
        self.offered.d.next = self.full.q.val();

        if !self.full.q.val() {
            self.full.d.next = self.load.val();
            self.number.d.next = self.code.val().index().into();
            if self.ending.val() == Ending::Solved {
                self.number.d.next = (self.path.val() << 2) | self.code.val().index();
            }
        } else if self.offered.q.val() && self.tx_take.val() {
            self.number.d.next = self.rest.val();
            self.full.d.next = self.more.q.val();
            self.offered.d.next = self.more.q.val();
        }
        if self.clear.val() {
            self.full.d.next = false;
            self.offered.d.next = false;
        }

        self.idle.next = !self.full.q.val();
        self.tx_valid.next = self.offered.q.val();
        self.tx_data.next = self.number.q.val().get_bits::<8>(0) & 127;
        if self.more.q.val() {
            self.tx_data.next = self.number.q.val().get_bits::<8>(0) | 128;
        }
    }
}
