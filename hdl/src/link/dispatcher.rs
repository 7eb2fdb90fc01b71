//! Runs one request at a time: header, engine, trailer.

use super::{framer::Token, stopwatch::Stopwatch, switch::Switch};
use crate::prelude::*;
use crate::protocol::Opcode;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Dispatch {
    Length,
    Sequence,
    Opcode,
    Echo,
    Launch,
    Run,
    Drain,
    Trailer,
}

#[derive(LogicBlock, Default)]
pub struct Dispatcher {
    pub clock: Signal<In, Clock>,
    pub awake: Signal<In, Bit>,
    pub flash_bit: Signal<In, Bit>,
    pub flash_valid: Signal<In, Bit>,
    pub flash_wanted: Signal<Out, Bit>,
    pub faults: Signal<In, Bits<3>>,
    pub busy: Signal<Out, Bit>,
    pub solved: Signal<Out, Bit>,

    // See `AbandonDetector`
    pub abandon: Signal<In, Bit>,
    /// No request from before an Abandon is left.
    pub caught_up: Signal<Out, Bit>,

    // From the request FIFO
    pub request_data: Signal<In, Bits<8>>,
    pub request_valid: Signal<In, Bit>,
    pub request_take: Signal<Out, Bit>,

    // To the framer
    pub token: Signal<Out, Token>,
    pub reply_data: Signal<Out, Bits<8>>,
    pub reply_take: Signal<In, Bit>,
    pub reply_count: Signal<In, Bits<8>>,
    pub heartbeat: Signal<Out, Bit>,

    switch: Switch,
    state: Reg<Dispatch>,
    in_session: Reg<Bit>,
    has_length: Reg<Bit>,
    remaining: Counter<8>,
    exhausted: Reg<Bit>,
    sequence_number: Reg<Bits<8>>,
    repeated: Reg<Bit>,
    current_opcode: Reg<Bits<8>>,
    pop: Reg<Bit>,
    payload_byte: Reg<Bits<8>>,
    offered: Reg<Bit>,
    started: Reg<Bit>,
    /// The request is abandoned. The link's own never are.
    unwanted: Reg<Bit>,
    outcome: Reg<Status>,
    stopwatch: Stopwatch,
    trailer_step: Reg<Bits<4>>,
    next_token: Reg<Token>,
    next_byte: Reg<Bits<8>>,
    fresh: Signal<Local, Bit>,
    status_code: Signal<Local, Bits<3>>,
    identify: Const<Bits<8>>,
    abandon_code: Const<Bits<8>>,
}

impl Dispatcher {
    pub fn new(switch: Switch) -> Self {
        Self {
            switch,
            identify: constant(Opcode::IDENTIFY.0),
            abandon_code: constant(Opcode::ABANDON.0),
            remaining: Counter::down(),
            stopwatch: Stopwatch::new(),
            ..Default::default()
        }
    }
}

impl Logic for Dispatcher {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, in_session, has_length, exhausted, pop);
        dff_setup!(self, clock, sequence_number, repeated, current_opcode);
        dff_setup!(self, clock, payload_byte, offered, started, unwanted, outcome);
        dff_setup!(self, clock, trailer_step, next_token, next_byte);
        clock!(self, clock, switch, remaining, stopwatch);
        self.fresh.next = self.request_valid.val() && !self.pop.q.val();
        self.status_code.next = self.outcome.q.val().into();
        self.exhausted.d.next = !self.remaining.q.val().any();
        self.payload_byte.d.next = self.request_data.val();
        self.unwanted.d.next = self.abandon.val() && (self.current_opcode.q.val() & 0xf0).any();
        self.caught_up.next = false;
        self.pop.d.next = false;
        self.offered.d.next = false;
        self.started.d.next = false;
        self.next_token.d.next = Token::Nothing;
        self.next_byte.d.next = self.switch.port.tx_data.val();

        match self.state.q.val() {
            Dispatch::Length => {
                self.caught_up.next = !self.request_valid.val();
                self.has_length.d.next = self.fresh.val();
                self.pop.d.next = self.fresh.val();
                if self.fresh.val() {
                    self.state.d.next = Dispatch::Sequence;
                }
            }
            Dispatch::Sequence => {
                self.repeated.d.next = self.request_data.val() == self.sequence_number.q.val();
                self.pop.d.next = self.fresh.val();
                if self.fresh.val() {
                    self.sequence_number.d.next = self.request_data.val();
                    self.state.d.next = Dispatch::Opcode;
                }
            }
            Dispatch::Opcode => {
                self.current_opcode.d.next = self.request_data.val();
                self.pop.d.next = self.fresh.val();
                if self.fresh.val() {
                    self.state.d.next = Dispatch::Echo;
                }
            }
            Dispatch::Echo => {
                // Identify counts too, since a full FIFO may have dropped the Abandon before it.
                self.caught_up.next = (self.current_opcode.q.val() == self.abandon_code.val())
                    || (self.current_opcode.q.val() == self.identify.val());
                if self.current_opcode.q.val() == self.identify.val() {
                    self.in_session.d.next = true;
                }
                self.next_token.d.next = Token::Data;
                self.next_byte.d.next = self.sequence_number.q.val();
                if self.reply_take.val() {
                    self.state.d.next = Dispatch::Launch;
                }
            }
            Dispatch::Launch => {
                self.state.d.next = Dispatch::Drain;
                if !self.in_session.q.val() {
                    self.outcome.d.next = Status::Reset;
                } else if !self.switch.present.val() {
                    self.outcome.d.next = Status::NoEngine;
                } else if self.unwanted.q.val() {
                    self.outcome.d.next = Status::Abandoned;
                } else {
                    self.started.d.next = true;
                    self.state.d.next = Dispatch::Run;
                }
            }
            Dispatch::Run => {
                self.pop.d.next = self.offered.q.val() && self.switch.port.rx_take.val();
                self.offered.d.next = self.fresh.val()
                    && !self.exhausted.q.val()
                    && !(self.offered.q.val() && self.switch.port.rx_take.val());
                if self.switch.port.tx_valid.val() {
                    self.next_token.d.next = Token::Data;
                }
                self.outcome.d.next = self.switch.port.status.val();
                if self.unwanted.q.val() && self.switch.port.finished.val() {
                    self.next_token.d.next = Token::Nothing;
                    self.outcome.d.next = Status::Abandoned;
                }
                if self.switch.port.finished.val() {
                    self.state.d.next = Dispatch::Drain;
                }
            }
            Dispatch::Drain => {
                self.trailer_step.d.next = 0.into();
                self.pop.d.next = self.fresh.val() && !self.exhausted.q.val();
                if self.exhausted.q.val() {
                    self.state.d.next = Dispatch::Trailer;
                }
            }
            Dispatch::Trailer => {
                // Four bytes of cycles, the status, the length, four of checksum, and the flag.
                self.next_token.d.next = Token::Checksum;
                if !self.trailer_step.q.val().get_bit(3) && ((self.trailer_step.q.val() & 6) != 6) {
                    self.next_token.d.next = Token::Data;
                } else if self.trailer_step.q.val() == 10 {
                    self.next_token.d.next = Token::End;
                }
                if !self.trailer_step.q.val().get_bit(2) {
                    self.next_byte.d.next = self.stopwatch.data.val();
                } else if !self.trailer_step.q.val().get_bit(0) {
                    self.next_byte.d.next = bit_cast::<8, 3>(self.status_code.val());
                } else {
                    self.next_byte.d.next = self.reply_count.val();
                }
                if self.reply_take.val() {
                    self.trailer_step.d.next = self.trailer_step.q.val() + 1;
                    if self.next_token.q.val() == Token::End {
                        self.has_length.d.next = false;
                        self.state.d.next = Dispatch::Length;
                    }
                }
            }
        }
        if self.reply_take.val() {
            self.next_token.d.next = Token::Nothing;
        }

        self.remaining.load.next = !self.has_length.q.val();
        self.remaining.value.next = self.request_data.val();
        self.remaining.enable.next = !self.has_length.q.val()
            || (self.pop.q.val()
                && ((self.state.q.val() == Dispatch::Run)
                    || (self.state.q.val() == Dispatch::Drain)));

        self.stopwatch.run.next =
            (self.state.q.val() == Dispatch::Run) && self.switch.port.working.val();
        self.stopwatch.take.next =
            (self.state.q.val() == Dispatch::Trailer) && self.reply_take.val();

        self.busy.next = self.has_length.q.val() || self.switch.any_working.val();
        self.solved.next = self.switch.port.solved.val();
        self.request_take.next = self.pop.q.val();
        self.token.next = self.next_token.q.val();
        self.reply_data.next = self.next_byte.q.val();
        self.heartbeat.next = self.stopwatch.beat.val();

        self.switch.faults.next = self.faults.val();
        self.switch.engine.next = self.current_opcode.q.val().get_bits::<4>(4);
        self.switch.port.operation.next = bit_cast::<4, 8>(self.current_opcode.q.val());
        self.switch.port.awake.next = self.awake.val();
        self.switch.port.flash_bit.next = self.flash_bit.val();
        self.switch.port.flash_valid.next = self.flash_valid.val();
        self.flash_wanted.next = self.switch.port.flash_wanted.val();
        self.switch.port.start.next = self.started.q.val();
        self.switch.port.repeat.next = self.repeated.q.val();
        self.switch.port.abandon.next = self.unwanted.q.val();
        self.switch.port.length.next = self.remaining.q.val();
        self.switch.port.rx_data.next = self.payload_byte.q.val();
        self.switch.port.rx_valid.next = self.offered.q.val();
        self.switch.port.rx_done.next = self.exhausted.q.val();
        self.switch.port.tx_take.next = self.reply_take.val();
    }
}
