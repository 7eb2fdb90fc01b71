//! The snake behind the link. The messages are defined in [`crate::protocol::snake`].

use super::fractions::Fractions;
use super::remnant::Remnant;
use crate::prelude::*;
use crate::protocol::snake::{REQUEST_BYTES, SOLVE};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Paging {
    Idle,
    Receive,
    Search,
    Prepare,
    Send,
    Take,
    Settle,
    Finish,
}

/// Searches from the start for each request, and sends one page of the solutions. It keeps nothing
/// between requests, so any of them can be repeated, and it waits whenever the link does.
#[derive(LogicBlock, Default)]
pub struct SnakeEngine {
    pub clock: Signal<In, Clock>,
    pub port: EnginePort,

    fractions: Fractions,
    remnant: Remnant,
    state: Reg<Paging>,
    outcome: Reg<Status>,

    // The request
    total: Reg<Bits<8>>,
    to_skip: Reg<Bits<16>>,
    to_send: Reg<Bits<8>>,
    skipping: Reg<Bit>,
    page_full: Reg<Bit>,

    choosing: Reg<Bit>,
    permuting: Reg<Bit>,
    /// What the remnant's terms must come to.
    wanted: Reg<Bits<8>>,
    index: Reg<Bits<3>>,
    high: Reg<Bits<4>>,
    low: Reg<Bits<4>>,
    op_solve: Const<Bits<4>>,
    request_bytes: Const<Bits<8>>,
}

impl SnakeEngine {
    pub fn new() -> Self {
        Self {
            fractions: Fractions::new(),
            remnant: Remnant::new(),
            op_solve: constant(SOLVE.operation()),
            request_bytes: constant(REQUEST_BYTES),
            ..Default::default()
        }
    }
}

engine!(SnakeEngine);

impl Logic for SnakeEngine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, fractions, remnant);
        dff_setup!(self, clock, state, outcome, total, to_skip, to_send, skipping, page_full);
        dff_setup!(self, clock, choosing, permuting, wanted, index, high, low);

        // The outer search stands still while the inner one goes through its remnant.
        self.fractions.run.next = self.choosing.q.val();
        self.fractions.take.next = self.remnant.exhausted.val();
        self.permuting.d.next = self.fractions.found.val() && !self.remnant.exhausted.val();
        self.wanted.d.next = self.total.q.val() - self.fractions.sum.val();
        self.remnant.run.next = self.permuting.q.val();
        self.remnant.wanted.next = self.wanted.q.val();
        self.remnant.take.next = self.state.q.val() == Paging::Take;
        for k in 0..4 {
            self.remnant.items[k].next = self.fractions.digits[5 + k].val();
        }

        // The snake's own order: ab, cd, ef, gh, i.
        match self.index.q.val().index() {
            0 => {
                self.high.d.next = self.remnant.digits[2].val();
                self.low.d.next = self.fractions.digits[0].val();
            }
            1 => {
                self.high.d.next = self.fractions.digits[1].val();
                self.low.d.next = self.remnant.digits[3].val();
            }
            2 => {
                self.high.d.next = self.remnant.digits[0].val();
                self.low.d.next = self.remnant.digits[1].val();
            }
            3 => {
                self.high.d.next = self.fractions.digits[2].val();
                self.low.d.next = self.fractions.digits[3].val();
            }
            _ => {
                self.high.d.next = self.fractions.digits[4].val();
                self.low.d.next = 0.into();
            }
        }

        self.skipping.d.next = self.to_skip.q.val().any();
        self.page_full.d.next = !self.to_send.q.val().any();
        match self.state.q.val() {
            Paging::Idle => {
                self.outcome.d.next = Status::Done;
                if self.port.operation.val() != self.op_solve.val() {
                    self.outcome.d.next = Status::NoOperation;
                } else if self.port.length.val() != self.request_bytes.val() {
                    self.outcome.d.next = Status::BadPayload;
                }
                if self.port.start.val() {
                    self.state.d.next = Paging::Finish;
                    if self.outcome.q.val() == Status::Done {
                        self.state.d.next = Paging::Receive;
                    }
                }
            }
            Paging::Receive => {
                if self.port.rx_valid.val() {
                    self.total.d.next = self.to_skip.q.val().get_bits::<8>(0);
                    self.to_skip.d.next = (self.to_skip.q.val() >> 8)
                        | (bit_cast::<16, 8>(self.to_send.q.val()) << 8);
                    self.to_send.d.next = self.port.rx_data.val();
                }
                if self.port.rx_done.val() {
                    self.choosing.d.next = true;
                    self.state.d.next = Paging::Search;
                }
            }
            Paging::Search => {
                self.index.d.next = 0.into();
                if self.page_full.q.val()
                    || self.fractions.exhausted.val()
                    || self.port.abandon.val()
                {
                    self.state.d.next = Paging::Finish;
                } else if self.remnant.found.val() {
                    self.state.d.next = Paging::Prepare;
                    if self.skipping.q.val() {
                        self.state.d.next = Paging::Take;
                    }
                }
            }
            Paging::Prepare => self.state.d.next = Paging::Send,
            Paging::Send => {
                if self.port.tx_take.val() {
                    self.index.d.next = self.index.q.val() + 1;
                    self.state.d.next = Paging::Prepare;
                    if self.index.q.val() == 4 {
                        self.state.d.next = Paging::Take;
                    }
                }
            }
            Paging::Take => {
                if self.skipping.q.val() {
                    self.to_skip.d.next = self.to_skip.q.val() - 1;
                } else {
                    self.to_send.d.next = self.to_send.q.val() - 1;
                }
                self.state.d.next = Paging::Settle;
            }
            Paging::Settle => self.state.d.next = Paging::Search,
            Paging::Finish => {
                self.choosing.d.next = false;
                self.state.d.next = Paging::Idle;
            }
        }

        self.port.rx_take.next = self.state.q.val() == Paging::Receive;
        self.port.tx_data.next =
            (bit_cast::<8, 4>(self.high.q.val()) << 4) | bit_cast::<8, 4>(self.low.q.val());
        self.port.tx_valid.next = self.state.q.val() == Paging::Send;
        self.port.finished.next = self.state.q.val() == Paging::Finish;
        self.port.status.next = self.outcome.q.val();
        self.port.working.next = self.choosing.q.val() && (self.state.q.val() != Paging::Send);
        self.port.flash_wanted.next = false;
        self.port.solved.next = true;
    }
}
