//! Connects the dispatcher to whichever engine a request names.

use super::identify::Identify;
use crate::board::Fpga;
use crate::prelude::*;
use crate::protocol::Identity;
use crate::socket::Socket;

/// Multiplexes all the engines of an image onto one port. Their outputs are delayed by a clock.
#[derive(LogicBlock, Default)]
pub struct Switch {
    pub clock: Signal<In, Clock>,
    pub port: EnginePort,
    /// The high nibble of the opcode.
    pub engine: Signal<In, Bits<4>>,
    /// The image holds that engine.
    pub present: Signal<Out, Bit>,
    /// Some engine is computing, for a request or to build its table.
    pub any_working: Signal<Out, Bit>,
    /// See [`Identify::faults`].
    pub faults: Signal<In, Bits<3>>,

    identify: Identify,
    engines: Vec<Socket>,
    numbers: Vec<Const<Bits<4>>>,
    link_selected: Reg<Bit>,
    selected: Vec<Reg<Bit>>,
    tx_data: Reg<Bits<8>>,
    tx_valid: Reg<Bit>,
    finished: Reg<Bit>,
    status: Reg<Status>,
    working: Reg<Bit>,
}

impl Switch {
    pub fn new(fpga: Fpga, identity: &Identity, engines: Vec<(u8, Box<dyn Engine>)>) -> Self {
        let (numbers, engines): (Vec<_>, Vec<_>) = engines.into_iter().unzip();
        Self {
            identify: Identify::new(fpga, identity),
            engines: engines.into_iter().map(Socket::new).collect(),
            selected: numbers.iter().map(|_| Reg::default()).collect(),
            numbers: constants(numbers),
            ..Default::default()
        }
    }
}

impl Logic for Switch {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, identify, link_selected, tx_data, tx_valid, finished, status, working);

        self.link_selected.d.next = !self.engine.val().any();
        self.identify.faults.next = self.faults.val();
        self.identify.port.awake.next = self.port.awake.val();
        self.identify.port.flash_bit.next = false;
        self.identify.port.flash_valid.next = false;
        self.identify.port.start.next = self.port.start.val() && self.link_selected.q.val();
        self.identify.port.operation.next = self.port.operation.val();
        self.identify.port.repeat.next = self.port.repeat.val();
        self.identify.port.abandon.next = false;
        self.identify.port.length.next = self.port.length.val();
        self.identify.port.rx_data.next = self.port.rx_data.val();
        self.identify.port.rx_valid.next = self.port.rx_valid.val();
        self.identify.port.rx_done.next = self.port.rx_done.val();
        self.identify.port.tx_take.next = self.port.tx_take.val();

        self.present.next = self.link_selected.q.val();
        self.port.rx_take.next = self.identify.port.rx_take.val();
        self.tx_data.d.next = self.identify.port.tx_data.val();
        self.tx_valid.d.next = self.identify.port.tx_valid.val();
        self.finished.d.next = self.identify.port.finished.val();
        self.status.d.next = self.identify.port.status.val();
        self.working.d.next = false;
        self.any_working.next = false;
        self.port.flash_wanted.next = false;
        self.port.solved.next = true;

        for i in 0..self.engines.len() {
            self.selected[i].clock.next = self.clock.val();
            self.selected[i].d.next = self.engine.val() == self.numbers[i].val();

            self.engines[i].clock.next = self.clock.val();
            self.engines[i].port.awake.next = self.port.awake.val();
            self.engines[i].port.flash_bit.next = self.port.flash_bit.val();
            self.engines[i].port.flash_valid.next = self.port.flash_valid.val();
            self.engines[i].port.start.next = self.port.start.val() && self.selected[i].q.val();
            self.engines[i].port.operation.next = self.port.operation.val();
            self.engines[i].port.repeat.next = self.port.repeat.val();
            self.engines[i].port.abandon.next = self.port.abandon.val();
            self.engines[i].port.length.next = self.port.length.val();
            self.engines[i].port.rx_data.next = self.port.rx_data.val();
            self.engines[i].port.rx_valid.next = self.port.rx_valid.val();
            self.engines[i].port.rx_done.next = self.port.rx_done.val();
            self.engines[i].port.tx_take.next = self.port.tx_take.val();

            self.port.rx_take.next = self.port.rx_take.val() || self.engines[i].port.rx_take.val();
            self.port.solved.next = self.port.solved.val() && self.engines[i].port.solved.val();
            self.port.flash_wanted.next =
                self.port.flash_wanted.val() || self.engines[i].port.flash_wanted.val();
            self.any_working.next = self.any_working.val() || self.engines[i].port.working.val();
            if self.selected[i].q.val() {
                self.present.next = true;
                self.tx_data.d.next = self.engines[i].port.tx_data.val();
                self.tx_valid.d.next = self.engines[i].port.tx_valid.val();
                self.finished.d.next = self.engines[i].port.finished.val();
                self.status.d.next = self.engines[i].port.status.val();
                self.working.d.next = self.engines[i].port.working.val();
            }
        }

        self.port.tx_data.next = self.tx_data.q.val();
        self.port.tx_valid.next = self.tx_valid.q.val();
        self.port.finished.next = self.finished.q.val();
        self.port.status.next = self.status.q.val();
        self.port.working.next = self.working.q.val();
    }
}
