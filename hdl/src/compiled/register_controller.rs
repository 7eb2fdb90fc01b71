//! Carries out the requests for a puzzle's register.

use permafrost_puzzles::search::chip::Packing;

use super::PuzzleMachine;
use crate::prelude::*;
use crate::protocol::compiled::{LOAD, RESET, TURN};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Serving {
    Idle,
    Turns,
    Fill,
    Store,
    Settle,
    Fetch,
    Report,
    Finish,
}

/// A register machine behind Turn, Load and Reset, and a buffer through which whole states come
/// and go. It refuses any other operation that it is started on.
#[derive(LogicBlock)]
pub struct RegisterController {
    /// The engine's clock.
    pub clock: Signal<In, Clock>,
    /// The engine's side of the link. Raise its `start` only for register operations.
    pub port: RegisterPort,
    /// From the clock after `start` to `finished`.
    pub busy: Signal<Out, Bit>,

    /// While not `busy`: copies the register's state into the buffer.
    pub copy: Signal<In, Bit>,
    /// While not `busy`: the buffer takes `rx_data` as its highest byte, and drops its lowest.
    pub shift: Signal<In, Bit>,
    /// A state, padded to whole bytes.
    pub buffer: Bus<Out>,

    machine: PuzzleMachine,
    bytes: BusReg,
    state: Reg<Serving>,
    asked: Reg<Serving>,
    outcome: Reg<Status>,
    command: Reg<Bits<8>>,
    loading: Reg<Bit>,
    resetting: Reg<Bit>,
    solved: Reg<Bit>,
    sent: Reg<Bits<8>>,
    state_is_sent: Reg<Bit>,
    entering: Bus<Local>,
    turn_code: Const<Bits<4>>,
    load_code: Const<Bits<4>>,
    reset_code: Const<Bits<4>>,
    state_bytes: Const<Bits<8>>,
    top_byte: Const<Bits<9>>,
}

/// The signals of an [`EnginePort`] that the register controller uses.
#[derive(LogicInterface, Default)]
#[allow(missing_docs)]
pub struct RegisterPort {
    pub start: Signal<In, Bit>,
    pub operation: Signal<In, Bits<4>>,
    pub repeat: Signal<In, Bit>,
    pub length: Signal<In, Bits<8>>,
    pub rx_data: Signal<In, Bits<8>>,
    pub rx_valid: Signal<In, Bit>,
    pub rx_done: Signal<In, Bit>,
    pub rx_take: Signal<Out, Bit>,
    pub tx_data: Signal<Out, Bits<8>>,
    pub tx_valid: Signal<Out, Bit>,
    pub tx_take: Signal<In, Bit>,
    pub finished: Signal<Out, Bit>,
    pub status: Signal<Out, Status>,
    pub solved: Signal<Out, Bit>,
}

impl RegisterController {
    /// A controller, with the register machine of this puzzle inside.
    pub fn new(packing: &Packing) -> Self {
        let bits = 8 * packing.bytes();
        Self {
            clock: Signal::default(),
            port: RegisterPort::default(),
            busy: Signal::default(),
            copy: Signal::default(),
            shift: Signal::default(),
            buffer: Bus::new(bits),
            machine: PuzzleMachine::new(packing),
            bytes: BusReg::new(bits),
            state: Reg::default(),
            asked: Reg::default(),
            outcome: Reg::default(),
            command: Reg::default(),
            loading: Reg::default(),
            resetting: Reg::default(),
            solved: Reg::default(),
            sent: Reg::default(),
            state_is_sent: Reg::default(),
            entering: Bus::new(bits),
            turn_code: constant(TURN),
            load_code: constant(LOAD),
            reset_code: constant(RESET),
            state_bytes: constant(packing.bytes()),
            top_byte: constant(bits - 8),
        }
    }
}

impl Logic for RegisterController {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, bytes, state, asked, outcome, command, loading, resetting);
        dff_setup!(self, clock, solved, sent, state_is_sent);
        self.machine.clk_i.next = self.clock.val();
        self.machine.rst_i.next = self.resetting.q.val();
        self.machine.cmd_i.next = self.command.q.val().index().into();
        self.machine.load_i.next = self.loading.q.val();
        self.machine.state_i.next = self.bytes.q.val();
        self.command.d.next = 0.into();
        self.loading.d.next = false;
        self.resetting.d.next = false;
        self.solved.d.next = self.machine.done_o.val();
        self.state_is_sent.d.next = self.sent.q.val() == self.state_bytes.val();

        self.entering.next = self.port.rx_data.val().index().into();
        if self.copy.val() || (self.state.q.val() == Serving::Fetch) {
            self.bytes.d.next = self.machine.state_o.val();
        } else if self.shift.val()
            || ((self.state.q.val() == Serving::Fill) && self.port.rx_valid.val())
            || ((self.state.q.val() == Serving::Report) && self.port.tx_take.val())
        {
            self.bytes.d.next =
                (self.entering.val() << self.top_byte.val().index()) | (self.bytes.q.val() >> 8);
        }

        self.buffer.next = self.bytes.q.val();
        self.busy.next = self.state.q.val() != Serving::Idle;
        self.port.solved.next = self.solved.q.val();
        self.port.finished.next = self.state.q.val() == Serving::Finish;
        self.port.status.next = self.outcome.q.val();
        self.port.rx_take.next = false;
        self.port.tx_valid.next = self.state.q.val() == Serving::Report;
        self.port.tx_data.next = self.bytes.q.val().get_bits::<8>(0);
        if self.state_is_sent.q.val() {
            self.port.tx_data.next = bit_cast::<8, 1>(self.solved.q.val().into());
        }

        match self.state.q.val() {
            Serving::Idle => {
                self.sent.d.next = 0.into();
                self.asked.d.next = Serving::Finish;
                self.outcome.d.next = Status::BadPayload;
                if self.port.operation.val() == self.turn_code.val() {
                    self.asked.d.next = Serving::Turns;
                } else if self.port.operation.val() == self.load_code.val() {
                    if self.port.length.val() == self.state_bytes.val() {
                        self.asked.d.next = Serving::Fill;
                    }
                } else if self.port.operation.val() != self.reset_code.val() {
                    self.outcome.d.next = Status::NoOperation;
                } else if !self.port.length.val().any() {
                    self.asked.d.next = Serving::Store;
                }
                if self.port.start.val() {
                    self.state.d.next = self.asked.q.val();
                }
            }
            Serving::Turns => {
                self.port.rx_take.next = true;
                if self.port.rx_valid.val() && !self.port.repeat.val() {
                    self.command.d.next = self.port.rx_data.val();
                }
                if self.port.rx_done.val() {
                    self.state.d.next = Serving::Fetch;
                }
            }
            Serving::Fill => {
                self.port.rx_take.next = true;
                if self.port.rx_done.val() {
                    self.state.d.next = Serving::Store;
                }
            }
            Serving::Store => {
                self.loading.d.next = !self.port.repeat.val();
                self.resetting.d.next =
                    !self.port.repeat.val() && (self.port.operation.val() == self.reset_code.val());
                self.state.d.next = Serving::Settle;
            }
            Serving::Settle => self.state.d.next = Serving::Fetch,
            Serving::Fetch => {
                self.outcome.d.next = Status::Done;
                self.state.d.next = Serving::Report;
            }
            Serving::Report => {
                if self.port.tx_take.val() {
                    self.sent.d.next = self.sent.q.val() + 1;
                    if self.state_is_sent.q.val() {
                        self.state.d.next = Serving::Finish;
                    }
                }
            }
            Serving::Finish => self.state.d.next = Serving::Idle,
        }
    }
}
