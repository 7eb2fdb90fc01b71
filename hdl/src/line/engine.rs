//! The 1D Rubik behind the link. The messages are defined in [`crate::protocol::line`].

use super::{machine::LineMachine, search::LineSearch};
use crate::prelude::*;
use crate::protocol::line::{HOLD, LOAD, MOVE, RESET, SOLVE, SOLVE_REGISTER, WORD_BYTES};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Serving {
    Idle,
    Fetch,
    Apply,
    Search,
    Prepare,
    Send,
    Finish,
}

/// Everything passes through `octet`, a byte at a time: from the request or the register, and to
/// the register, the search or the reply.
#[derive(LogicBlock, Default)]
pub struct LineEngine {
    pub clock: Signal<In, Clock>,
    pub port: EnginePort,

    machine: LineMachine,
    search: LineSearch,
    state: Reg<Serving>,
    outcome: Reg<Status>,
    octet: Reg<Bits<8>>,
    /// Which byte of a line or of an answer is passing.
    index: Reg<Bits<2>>,

    // What the request asks for
    moving: Reg<Bit>,
    loading: Reg<Bit>,
    solving: Reg<Bit>,
    from_register: Reg<Bit>,
    resetting: Reg<Bit>,

    // To the machine and the search
    reset: Reg<Bit>,
    command: Reg<Bits<2>>,
    load_machine: Reg<Bit>,
    load_search: Reg<Bit>,
    run_search: Reg<Bit>,

    fetched: Signal<Local, Bit>,
    hold: Const<Bits<2>>,
    word_bytes: Const<Bits<8>>,
    op_move: Const<Bits<4>>,
    op_load: Const<Bits<4>>,
    op_reset: Const<Bits<4>>,
    op_solve: Const<Bits<4>>,
    op_solve_register: Const<Bits<4>>,
}

impl LineEngine {
    pub fn new() -> Self {
        Self {
            search: LineSearch::new(),
            command: Reg::new(HOLD.to_bits()),
            hold: constant(HOLD),
            word_bytes: constant(WORD_BYTES),
            op_move: constant(MOVE.operation()),
            op_load: constant(LOAD.operation()),
            op_reset: constant(RESET.operation()),
            op_solve: constant(SOLVE.operation()),
            op_solve_register: constant(SOLVE_REGISTER.operation()),
            ..Default::default()
        }
    }
}

engine!(LineEngine);

impl Logic for LineEngine {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, outcome, octet, index);
        dff_setup!(self, clock, moving, loading, solving, from_register, resetting);
        dff_setup!(self, clock, reset, command, load_machine, load_search, run_search);

        self.machine.clk_i.next = self.clock.val();
        self.machine.rst_i.next = self.reset.q.val();
        self.machine.cmd_i.next = self.command.q.val();
        self.machine.load_i.next = self.load_machine.q.val();
        // Only worked out when it is needed, because rust-hdl simulates shifts slowly.
        self.machine.state_i.next = 0.into();
        if self.load_machine.q.val() {
            self.machine.state_i.next =
                (self.machine.state_o.val() >> 8) | (bit_cast::<18, 8>(self.octet.q.val()) << 10);
        }
        self.search.clock.next = self.clock.val();
        self.search.load.next = self.load_search.q.val();
        self.search.octet.next = self.octet.q.val();
        self.search.run.next = self.run_search.q.val();

        self.fetched.next = (self.state.q.val() == Serving::Fetch)
            && (self.port.rx_valid.val() || self.from_register.q.val());
        self.load_machine.d.next =
            self.fetched.val() && self.loading.q.val() && !self.port.repeat.val();
        self.load_search.d.next = self.fetched.val() && self.solving.q.val();
        self.command.d.next = self.hold.val();
        if self.fetched.val() && self.moving.q.val() {
            self.command.d.next = bit_cast::<2, 8>(self.port.rx_data.val());
        }
        self.reset.d.next = self.resetting.q.val()
            && self.port.start.val()
            && self.port.rx_done.val()
            && !self.port.repeat.val();

        if (self.state.q.val() == Serving::Fetch) && !self.from_register.q.val() {
            self.octet.d.next = self.port.rx_data.val();
        } else if (self.state.q.val() == Serving::Prepare) && self.solving.q.val() {
            match self.index.q.val().index() {
                0 => self.octet.d.next = self.search.answer.val().get_bits::<8>(0),
                1 => self.octet.d.next = self.search.answer.val().get_bits::<8>(8),
                _ => self.octet.d.next = self.search.answer.val().get_bits::<8>(16),
            }
        } else if (self.state.q.val() == Serving::Fetch) || (self.state.q.val() == Serving::Prepare)
        {
            match self.index.q.val().index() {
                0 => {
                    self.octet.d.next = (bit_cast::<8, 18>(self.machine.state_o.val()) << 6)
                        | bit_cast::<8, 1>(self.machine.done_o.val().into());
                }
                1 => self.octet.d.next = self.machine.state_o.val().get_bits::<8>(2),
                _ => self.octet.d.next = self.machine.state_o.val().get_bits::<8>(10),
            }
        }

        match self.state.q.val() {
            Serving::Idle => {
                self.index.d.next = 0.into();
                self.moving.d.next =
                    (self.port.operation.val() == self.op_move.val()) && !self.port.repeat.val();
                self.loading.d.next = self.port.operation.val() == self.op_load.val();
                self.resetting.d.next = self.port.operation.val() == self.op_reset.val();
                self.from_register.d.next =
                    self.port.operation.val() == self.op_solve_register.val();
                self.solving.d.next = (self.port.operation.val() == self.op_solve.val())
                    || (self.port.operation.val() == self.op_solve_register.val());
                self.outcome.d.next = Status::Done;
                // Reset is the last operation.
                if self.port.operation.val() > self.op_reset.val() {
                    self.outcome.d.next = Status::NoOperation;
                } else if (self.loading.q.val()
                    && (self.port.length.val() != self.word_bytes.val()))
                    || ((self.resetting.q.val() || self.from_register.q.val())
                        && !self.port.rx_done.val())
                {
                    self.outcome.d.next = Status::BadPayload;
                }
                if self.port.start.val() {
                    self.state.d.next = Serving::Finish;
                    if self.outcome.q.val() == Status::Done {
                        self.state.d.next = Serving::Fetch;
                    }
                }
            }
            Serving::Fetch => {
                self.run_search.d.next = false;
                if self.fetched.val() {
                    self.state.d.next = Serving::Apply;
                } else if self.port.rx_done.val() {
                    self.state.d.next = Serving::Prepare;
                    if self.solving.q.val() {
                        self.state.d.next = Serving::Finish;
                    }
                    if self.index.q.val().any() {
                        self.outcome.d.next = Status::BadPayload;
                    }
                }
            }
            Serving::Apply => {
                self.state.d.next = Serving::Fetch;
                if self.solving.q.val() {
                    self.index.d.next = self.index.q.val() + 1;
                    if self.index.q.val().get_bit(1) {
                        self.run_search.d.next = true;
                        self.state.d.next = Serving::Search;
                    }
                }
            }
            Serving::Search => {
                self.index.d.next = 0.into();
                self.from_register.d.next = false;
                if self.port.abandon.val() {
                    self.run_search.d.next = false;
                    self.state.d.next = Serving::Finish;
                } else if self.search.finished.val() {
                    self.state.d.next = Serving::Prepare;
                }
            }
            Serving::Prepare => self.state.d.next = Serving::Send,
            Serving::Send => {
                if self.port.tx_take.val() {
                    self.index.d.next = self.index.q.val() + 1;
                    self.state.d.next = Serving::Prepare;
                    if self.index.q.val().get_bit(1) {
                        self.index.d.next = 0.into();
                        self.state.d.next = Serving::Finish;
                        if self.solving.q.val() {
                            self.state.d.next = Serving::Fetch;
                        }
                    }
                }
            }
            _ => self.state.d.next = Serving::Idle,
        }

        self.port.rx_take.next = self.state.q.val() == Serving::Fetch;
        self.port.tx_data.next = self.octet.q.val();
        self.port.tx_valid.next = self.state.q.val() == Serving::Send;
        self.port.finished.next = self.state.q.val() == Serving::Finish;
        self.port.status.next = self.outcome.q.val();
        self.port.working.next = self.state.q.val() == Serving::Search;
        self.port.flash_wanted.next = false;
        self.port.solved.next = self.machine.done_o.val();
    }
}
