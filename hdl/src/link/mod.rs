//! The link: everything between the UART's pins and the engines.
//!
//! ```text
//! rx -> UartRx -> Deframer -> Fifo -> Dispatcher -> Framer -> Fifo -> UartTx -> tx
//!                    |                 ^ |    ^
//!                    +-AbandonDetector-+ v    |
//!                                        Switch: the engines
//! ```

mod abandon_detector;
mod crc32;
mod deframer;
mod dispatcher;
mod fifo;
mod framer;
mod identify;
mod stopwatch;
mod switch;
mod uart_rx;
mod uart_tx;

pub(crate) use crc32::Crc32;
pub use fifo::Fifo;
pub use uart_rx::UartRx;
pub use uart_tx::UartTx;

use crate::board::{Fpga, clocks_per_bit};
use crate::prelude::*;
use crate::protocol::Identity;
use {
    abandon_detector::AbandonDetector, deframer::Deframer, dispatcher::Dispatcher, framer::Framer,
    switch::Switch,
};

/// One block RAM: enough for an engine to run two replies ahead of the wire.
const REPLY_BUFFER_BYTES: u16 = 512;

#[derive(LogicBlock, Default)]
pub(crate) struct Link {
    pub clock: Signal<In, Clock>,
    pub awake: Signal<In, Bit>,
    pub flash_bit: Signal<In, Bit>,
    pub flash_valid: Signal<In, Bit>,
    pub flash_wanted: Signal<Out, Bit>,
    pub rx: Signal<In, Bit>,
    pub tx: Signal<Out, Bit>,
    pub busy: Signal<Out, Bit>,
    pub solved: Signal<Out, Bit>,

    receiver: UartRx,
    deframer: Deframer,
    requests: Fifo,
    /// The HX1K has no room for this block, so its engines finish what they were asked.
    abandon_detector: Vec<AbandonDetector>,
    dispatcher: Dispatcher,
    framer: Framer,
    /// The HX1K has no room for this FIFO, so its engines wait for the wire.
    replies: Vec<Fifo>,
    transmitter: UartTx,
    faults: Signal<Local, Bits<3>>,
}

impl Link {
    pub fn new(fpga: Fpga, identity: &Identity, engines: Vec<(u8, Box<dyn Engine>)>) -> Self {
        let clocks_per_bit = clocks_per_bit(identity.clock_hz, identity.baud);
        let replies = (fpga != Fpga::Hx1k).then(|| Fifo::new(REPLY_BUFFER_BYTES));
        Self {
            receiver: UartRx::new(clocks_per_bit),
            deframer: Deframer::new(),
            requests: Fifo::new(identity.buffer_bytes),
            abandon_detector: (fpga != Fpga::Hx1k).then(AbandonDetector::new).into_iter().collect(),
            dispatcher: Dispatcher::new(Switch::new(fpga, identity, engines)),
            framer: Framer::new(),
            replies: replies.into_iter().collect(),
            transmitter: UartTx::new(clocks_per_bit),
            ..Default::default()
        }
    }

    /// See [`Top::idle_clocks`](crate::top::Top::idle_clocks).
    pub fn idle_clocks(&self, changes: u64) -> u32 {
        match (changes, self.receiver.clocks_to_sample()) {
            (1, None) => self.transmitter.clocks_to_bit(),
            (2, Some(to_sample)) => self.transmitter.clocks_to_bit().min(to_sample),
            _ => 0,
        }
    }

    pub fn skip(&mut self, clocks: u32) {
        self.receiver.skip(clocks);
        self.transmitter.skip(clocks);
    }
}

impl Logic for Link {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, receiver, deframer, requests, dispatcher);
        clock!(self, clock, framer, transmitter);

        self.receiver.rx.next = self.rx.val();
        self.deframer.data.next = self.receiver.data.val();
        self.deframer.valid.next = self.receiver.valid.val();
        self.deframer.space.next = self.requests.space.val();
        self.requests.write_data.next = self.deframer.write_data.val();
        self.requests.write.next = self.deframer.write.val();
        self.requests.commit.next = self.deframer.commit.val();
        self.requests.discard.next = self.deframer.discard.val();
        self.requests.take.next = self.dispatcher.request_take.val();
        self.dispatcher.request_data.next = self.requests.data.val();
        self.dispatcher.request_valid.next = self.requests.valid.val();

        self.dispatcher.abandon.next = false;
        for i in 0..self.abandon_detector.len() {
            self.abandon_detector[i].clock.next = self.clock.val();
            self.abandon_detector[i].data.next = self.deframer.write_data.val();
            self.abandon_detector[i].valid.next = self.deframer.write.val();
            self.abandon_detector[i].intact.next = self.deframer.intact.val();
            self.abandon_detector[i].frame_over.next =
                self.deframer.commit.val() || self.deframer.discard.val();
            self.abandon_detector[i].caught_up.next = self.dispatcher.caught_up.val();
            self.dispatcher.abandon.next = self.abandon_detector[i].abandon.val();
        }

        self.dispatcher.awake.next = self.awake.val();
        self.dispatcher.flash_bit.next = self.flash_bit.val();
        self.dispatcher.flash_valid.next = self.flash_valid.val();
        self.flash_wanted.next = self.dispatcher.flash_wanted.val();
        self.faults.next = 0.into();
        if self.receiver.framing_error.val() {
            self.faults.next = 0b001.into();
        } else if self.deframer.discard.val() && !self.deframer.overrun.val() {
            self.faults.next = 0b010.into();
        } else if self.deframer.discard.val() {
            self.faults.next = 0b100.into();
        }
        self.dispatcher.faults.next = self.faults.val();

        self.dispatcher.reply_take.next = self.framer.take.val();
        self.dispatcher.reply_count.next = self.framer.count.val();
        self.framer.token.next = self.dispatcher.token.val();
        self.framer.data.next = self.dispatcher.reply_data.val();
        self.framer.heartbeat.next = self.dispatcher.heartbeat.val();
        self.framer.space.next = self.transmitter.take.val();
        self.transmitter.data.next = self.framer.write_data.val();
        self.transmitter.valid.next = self.framer.write.val();
        for i in 0..self.replies.len() {
            self.replies[i].clock.next = self.clock.val();
            self.replies[i].write_data.next = self.framer.write_data.val();
            self.replies[i].write.next = self.framer.write.val();
            self.replies[i].commit.next = true;
            self.replies[i].discard.next = false;
            self.replies[i].take.next = self.transmitter.take.val();
            self.framer.space.next = self.replies[i].space.val();
            self.transmitter.data.next = self.replies[i].data.val();
            self.transmitter.valid.next = self.replies[i].valid.val();
            // A heartbeat would only delay a reply that is already waiting for the wire.
            if self.replies[i].valid.val() {
                self.framer.heartbeat.next = false;
            }
        }
        self.tx.next = self.transmitter.tx.val();

        self.busy.next = self.dispatcher.busy.val();
        self.solved.next = self.dispatcher.solved.val();
    }
}
