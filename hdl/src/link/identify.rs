//! Engine 0: the link's answers about itself.

use crate::board::Fpga;
use crate::prelude::*;
use crate::protocol::{Identity, Opcode};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Replying {
    Idle,
    Echo,
    Identity,
    Counters,
}

/// Holds the chip's identity and counts faults on the line.
#[derive(LogicBlock, Default)]
pub struct Identify {
    pub clock: Signal<In, Clock>,
    pub port: EnginePort,
    /// From bit 0 up: a pulse for each framing error, bad frame and overrun.
    pub faults: Signal<In, Bits<3>>,

    state: Reg<Replying>,
    index: Reg<Bits<8>>,
    counts: [Reg<Bits<8>>; 3],
    identity: SmallRom<8, 8>,
    index_mask: Const<Bits<8>>,
    identity_length: Const<Bits<8>>,
    identify: Const<Bits<4>>,
    counters: Const<Bits<4>>,
    abandon: Const<Bits<4>>,
    detects_abandon: Const<Bit>,
}

impl Identify {
    pub fn new(fpga: Fpga, identity: &Identity) -> Self {
        let bytes = identity.encode();
        Self {
            identity_length: constant(bytes.len()),
            index_mask: counter_mask(bytes.len() as u32 + 1),
            identity: SmallRom::new(fpga, bytes),
            identify: constant(Opcode::IDENTIFY.operation()),
            counters: constant(Opcode::COUNTERS.operation()),
            abandon: constant(Opcode::ABANDON.operation()),
            detects_abandon: Const::new(fpga != Fpga::Hx1k),
            ..Default::default()
        }
    }
}

impl Logic for Identify {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, index);
        clock!(self, clock, identity);
        for i in 0..3 {
            self.counts[i].clock.next = self.clock.val();
            self.counts[i].d.next = self.counts[i].q.val();
            if self.faults.val().get_bit(i) && !self.counts[i].q.val().all() {
                self.counts[i].d.next = self.counts[i].q.val() + 1;
            }
        }

        self.identity.address.next = self.index.q.val();
        self.port.rx_take.next = false;
        self.port.tx_valid.next = false;
        self.port.tx_data.next = self.port.rx_data.val();
        self.port.finished.next = false;
        self.port.status.next = Status::Done;
        self.port.working.next = false;
        self.port.flash_wanted.next = false;
        self.port.solved.next = true;
        if self.port.tx_take.val() {
            self.index.d.next = (self.index.q.val() + 1) & self.index_mask.val();
        }

        match self.state.q.val() {
            Replying::Idle => {
                self.index.d.next = 0.into();
                self.port.status.next = Status::NoOperation;
                if self.detects_abandon.val() && (self.port.operation.val() == self.abandon.val()) {
                    self.port.status.next = Status::Done;
                }
                if self.port.start.val() {
                    if self.port.operation.val() == self.identify.val() {
                        self.state.d.next = Replying::Echo;
                    } else if self.port.operation.val() == self.counters.val() {
                        self.state.d.next = Replying::Counters;
                    } else {
                        self.port.finished.next = true;
                    }
                }
            }
            Replying::Echo => {
                self.index.d.next = 0.into();
                self.port.tx_valid.next = self.port.rx_valid.val();
                self.port.rx_take.next = self.port.tx_take.val();
                if self.port.rx_done.val() {
                    self.state.d.next = Replying::Identity;
                }
            }
            Replying::Identity => {
                self.port.tx_data.next = self.identity.data.val();
                self.port.finished.next = self.index.q.val() == self.identity_length.val();
                self.port.tx_valid.next = !self.port.finished.val();
            }
            Replying::Counters => {
                match self.index.q.val().get_bits::<2>(0).index() {
                    0 => self.port.tx_data.next = self.counts[0].q.val(),
                    1 => self.port.tx_data.next = self.counts[1].q.val(),
                    2 => self.port.tx_data.next = self.counts[2].q.val(),
                    _ => self.port.finished.next = true,
                }
                self.port.tx_valid.next = !self.port.finished.val();
            }
        }
        if self.port.finished.val() {
            self.state.d.next = Replying::Idle;
        }
    }
}
