//! Carries out a compiled puzzle's requests.

use permafrost_puzzles::search::chip::{Plan, SearchSpace};

use super::{RegisterController, answer_sender::AnswerSender, deepener::Deepener, shape::Shape};
use crate::prelude::*;
use crate::protocol::MAX_PAYLOAD;
use crate::protocol::compiled::{LIMIT_BYTES, SOLVE, SOLVE_REGISTER};
use crate::tables::TableMemory;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Solving {
    Idle,
    Limits,
    Fetch,
    Duplicate,
    Launch,
    Search,
    Drain,
    Finish,
}

#[derive(LogicBlock)]
pub struct Controller {
    pub clock: Signal<In, Clock>,
    pub port: EnginePort,

    tables: TableMemory,
    register_control: RegisterController,
    deepener: Deepener,
    answer: AnswerSender,
    state: Reg<Solving>,
    outcome: Reg<Status>,
    /// The request at the port, decoded ahead of `start`.
    is_search: Reg<Bit>,
    of_register: Reg<Bit>,
    suits: Reg<Bit>,
    /// Bytes taken so far, of the limits or of a state.
    taken: Reg<Bits<5>>,
    longest: Reg<Bits<8>>,
    budget: Reg<Bits<32>>,
    /// Whether a payload of this length is the limits and whole states.
    whole_states: Lookup<1, 8>,
    solve_code: Const<Bits<4>>,
    solve_register_code: Const<Bits<4>>,
    limit_bytes: Const<Bits<8>>,
    last_limit_byte: Const<Bits<5>>,
    last_state_byte: Const<Bits<5>>,
}

engine!(Controller);

impl Controller {
    pub fn new(space: &SearchSpace, plan: &Plan, tables: TableMemory) -> Self {
        let bytes = space.packing().bytes();
        let is_whole =
            |length: usize| length.checked_sub(LIMIT_BYTES).is_some_and(|n| n % bytes == 0);
        Self {
            clock: Signal::default(),
            port: EnginePort::default(),
            tables,
            register_control: RegisterController::new(space.packing()),
            deepener: Deepener::new(space, plan),
            answer: AnswerSender::new(Shape::new(space, plan).path),
            state: Reg::default(),
            outcome: Reg::default(),
            is_search: Reg::default(),
            of_register: Reg::default(),
            suits: Reg::default(),
            taken: Reg::default(),
            longest: Reg::default(),
            budget: Reg::default(),
            whole_states: lookup((0..=MAX_PAYLOAD).map(|length| u8::from(is_whole(length)))),
            solve_code: constant(SOLVE),
            solve_register_code: constant(SOLVE_REGISTER),
            limit_bytes: constant(LIMIT_BYTES),
            last_limit_byte: constant(LIMIT_BYTES - 1),
            last_state_byte: constant(bytes - 1),
        }
    }
}

impl Logic for Controller {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, outcome, is_search, of_register, suits);
        dff_setup!(self, clock, taken, longest, budget);
        clock!(self, clock, tables, register_control, deepener, answer);
        EnginePort::link(&mut self.port, &mut self.tables.port);

        self.register_control.port.start.next = self.tables.start.val() && !self.is_search.q.val();
        self.register_control.port.operation.next = self.port.operation.val();
        self.register_control.port.repeat.next = self.port.repeat.val();
        self.register_control.port.length.next = self.port.length.val();
        self.register_control.port.rx_data.next = self.port.rx_data.val();
        self.register_control.port.rx_valid.next = self.port.rx_valid.val();
        self.register_control.port.rx_done.next = self.port.rx_done.val();
        self.register_control.port.tx_take.next = self.port.tx_take.val();
        self.register_control.copy.next = self.state.q.val() == Solving::Duplicate;
        self.register_control.shift.next =
            (self.state.q.val() == Solving::Fetch) && self.port.rx_valid.val();

        self.deepener.start.next = self.state.q.val() == Solving::Launch;
        self.deepener.stop.next = self.state.q.val() == Solving::Finish;
        self.deepener.root.next = self.register_control.buffer.val();
        self.deepener.longest.next = self.longest.q.val();
        self.deepener.budget.next = self.budget.q.val();
        for i in 0..4 {
            self.tables.address[i].next = self.deepener.address[i].val();
            self.deepener.data[i].next = self.tables.data[i].val();
        }
        self.answer.load.next =
            (self.state.q.val() == Solving::Search) && !self.deepener.working.val();
        self.answer.clear.next = self.state.q.val() == Solving::Finish;
        self.answer.ending.next = self.deepener.ending.val();
        self.answer.path.next = self.deepener.path.val();
        self.answer.tx_take.next = self.port.tx_take.val();

        self.tables.reply.rx_take.next = self.register_control.port.rx_take.val()
            || (self.state.q.val() == Solving::Limits)
            || (self.state.q.val() == Solving::Fetch);
        self.tables.reply.tx_valid.next =
            self.register_control.port.tx_valid.val() || self.answer.tx_valid.val();
        self.tables.reply.finished.next =
            self.register_control.port.finished.val() || (self.state.q.val() == Solving::Finish);
        self.tables.reply.tx_data.next = self.answer.tx_data.val();
        self.tables.reply.status.next = self.outcome.q.val();
        if self.register_control.busy.val() {
            self.tables.reply.tx_data.next = self.register_control.port.tx_data.val();
            self.tables.reply.status.next = self.register_control.port.status.val();
        }
        self.tables.reply.working.next = self.deepener.working.val();
        self.tables.reply.solved.next = self.register_control.port.solved.val();

        self.whole_states.address.next = self.port.length.val();
        self.of_register.d.next = self.port.operation.val() == self.solve_register_code.val();
        self.is_search.d.next = (self.port.operation.val() == self.solve_code.val())
            || (self.port.operation.val() == self.solve_register_code.val());
        self.suits.d.next = self.whole_states.data.val().any();
        if self.port.operation.val() == self.solve_register_code.val() {
            self.suits.d.next = self.port.length.val() == self.limit_bytes.val();
        }

        match self.state.q.val() {
            Solving::Idle => {
                self.taken.d.next = 0.into();
                self.outcome.d.next = Status::Done;
                if self.tables.start.val() && self.is_search.q.val() {
                    self.state.d.next = Solving::Limits;
                    if !self.suits.q.val() {
                        self.outcome.d.next = Status::BadPayload;
                        self.state.d.next = Solving::Finish;
                    }
                }
            }
            Solving::Limits => {
                if self.port.rx_valid.val() {
                    self.longest.d.next = self.budget.q.val().get_bits::<8>(0);
                    self.budget.d.next = (bit_cast::<32, 8>(self.port.rx_data.val()) << 24)
                        | (self.budget.q.val() >> 8);
                    self.taken.d.next = self.taken.q.val() + 1;
                    if self.taken.q.val() == self.last_limit_byte.val() {
                        self.taken.d.next = 0.into();
                        self.state.d.next = Solving::Fetch;
                        if self.of_register.q.val() {
                            self.state.d.next = Solving::Duplicate;
                        }
                    }
                }
            }
            Solving::Fetch => {
                if self.port.rx_valid.val() {
                    self.taken.d.next = self.taken.q.val() + 1;
                    if self.taken.q.val() == self.last_state_byte.val() {
                        self.state.d.next = Solving::Launch;
                    }
                } else if self.port.rx_done.val() {
                    self.state.d.next = Solving::Drain;
                }
            }
            Solving::Duplicate => self.state.d.next = Solving::Launch,
            Solving::Launch => {
                self.taken.d.next = 0.into();
                self.state.d.next = Solving::Search;
            }
            Solving::Search => {
                if !self.deepener.working.val() && self.answer.idle.val() {
                    self.state.d.next = Solving::Fetch;
                }
            }
            Solving::Drain => {
                if self.answer.idle.val() {
                    self.state.d.next = Solving::Finish;
                }
            }
            Solving::Finish => self.state.d.next = Solving::Idle,
        }
        if self.port.abandon.val()
            && (self.state.q.val() != Solving::Idle)
            && (self.state.q.val() != Solving::Finish)
        {
            self.state.d.next = Solving::Finish;
        }
    }
}
