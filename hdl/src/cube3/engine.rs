//! The 3x3x3 behind the link. The messages are defined in [`crate::protocol::cube3`].

use permafrost_puzzles::cube3::reference::ChipMetric;
use permafrost_puzzles::search::chip::Packing;

use super::SearchController;
use crate::compiled::RegisterController;
use crate::prelude::*;
use crate::protocol::cube3::{CUBE_BYTES, NEXT, NO_LENGTH, TERMS_BYTES, searches};
use crate::tables::TableMemory;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Solving {
    Idle,
    Receive,
    Launch,
    Search,
    Fetch,
    Prepare,
    Send,
    Finish,
}

/// Serves the searches, and leaves every other request to the register's controller.
#[derive(LogicBlock)]
pub struct TwoPhaseEngine {
    pub clock: Signal<In, Clock>,
    pub port: EnginePort,

    tables: TableMemory,
    register_control: RegisterController,
    search: SearchController,
    state: Reg<Solving>,
    outcome: Reg<Status>,
    is_search: Reg<Bit>,
    is_next: Reg<Bit>,
    length_suits: Reg<Bit>,
    /// The place of a byte in the request or the reply. It is negative for the first seven.
    place: Reg<Bits<7>>,
    octet: Reg<Bits<8>>,

    in_header: Signal<Local, Bit>,
    receiving: Signal<Local, Bit>,
    /// A bit for each operation that searches.
    search_mask: Const<Bits<16>>,
    op_next: Const<Bits<4>>,
    terms_bytes: Const<Bits<8>>,
    whole_bytes: Const<Bits<8>>,
    ending_place: Const<Bits<7>>,
    length_place: Const<Bits<7>>,
    no_length: Const<Bits<8>>,
}

engine!(TwoPhaseEngine);

impl TwoPhaseEngine {
    pub fn new(metric: ChipMetric, packing: &Packing, tables: TableMemory) -> Self {
        Self {
            clock: Signal::default(),
            port: EnginePort::default(),
            tables,
            register_control: RegisterController::new(packing),
            search: SearchController::new(metric),
            state: Reg::default(),
            outcome: Reg::default(),
            is_search: Reg::default(),
            is_next: Reg::default(),
            length_suits: Reg::default(),
            place: Reg::default(),
            octet: Reg::default(),
            in_header: Signal::default(),
            receiving: Signal::default(),
            search_mask: constant(searches().iter().map(|op| 1_u16 << op.operation()).sum::<u16>()),
            op_next: constant(NEXT.operation()),
            terms_bytes: constant(TERMS_BYTES),
            whole_bytes: constant(TERMS_BYTES + CUBE_BYTES),
            ending_place: constant(128 - TERMS_BYTES),
            length_place: constant(129 - TERMS_BYTES),
            no_length: constant(NO_LENGTH),
        }
    }
}

impl Logic for TwoPhaseEngine {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, outcome, is_search, is_next, length_suits, place, octet);
        clock!(self, clock, tables, register_control, search);
        EnginePort::link(&mut self.port, &mut self.tables.port);
        self.in_header.next = self.place.q.val().get_bit(6);
        self.receiving.next = (self.state.q.val() == Solving::Receive) && self.port.rx_valid.val();
        self.is_search.d.next = self.search_mask.val().get_bit(self.port.operation.val().index());
        self.is_next.d.next = self.port.operation.val() == self.op_next.val();
        self.length_suits.d.next = (self.port.length.val() == self.terms_bytes.val())
            || ((self.port.length.val() == self.whole_bytes.val())
                && (self.port.operation.val() != self.op_next.val()));

        self.register_control.port.start.next = self.tables.start.val() && !self.is_search.q.val();
        self.register_control.port.operation.next = self.port.operation.val();
        self.register_control.port.repeat.next = self.port.repeat.val();
        self.register_control.port.length.next = self.port.length.val();
        self.register_control.port.rx_data.next = self.port.rx_data.val();
        self.register_control.port.rx_valid.next = self.port.rx_valid.val();
        self.register_control.port.rx_done.next = self.port.rx_done.val();
        self.register_control.port.tx_take.next = self.port.tx_take.val();
        // The buffer takes the register's cube, and a cube in the request pushes that out.
        self.register_control.copy.next =
            (self.state.q.val() == Solving::Receive) && self.in_header.val();
        self.register_control.shift.next = self.receiving.val();

        for k in 0..5 {
            self.search.rows[k].next = self.register_control.buffer.val().get_bits::<20>(20 * k);
        }
        for k in 0..4 {
            self.tables.address[k].next = self.search.address[k].val();
            self.search.data[k].next = self.tables.data[k].val();
        }
        self.search.shift.next = self.receiving.val() && self.in_header.val();
        self.search.byte_in.next = self.port.rx_data.val();
        self.search.start.next = (self.state.q.val() == Solving::Launch) && !self.is_next.q.val();
        // A repeated Next gets the same solution again.
        self.search.resume.next = (self.state.q.val() == Solving::Launch)
            && self.is_next.q.val()
            && !self.port.repeat.val();
        self.search.left_out.next = 7.into();
        if self.port.operation.val().get_bit(3) {
            self.search.left_out.next = self.port.operation.val().get_bits::<3>(0);
        }
        self.search.stop.next = self.state.q.val() == Solving::Finish;
        self.search.place.next = self.place.q.val().get_bits::<6>(0);

        match self.state.q.val() {
            Solving::Idle => {
                self.place.d.next = self.ending_place.val();
                self.outcome.d.next = Status::Done;
                if self.tables.start.val() && self.is_search.q.val() {
                    self.state.d.next = Solving::Receive;
                    if !self.length_suits.q.val()
                        || (self.is_next.q.val() && !self.search.loaded.val())
                    {
                        self.outcome.d.next = Status::BadPayload;
                        self.state.d.next = Solving::Finish;
                    }
                }
            }
            Solving::Receive => {
                if self.port.rx_valid.val() {
                    self.place.d.next = self.place.q.val() + 1;
                }
                if self.port.rx_done.val() {
                    self.state.d.next = Solving::Launch;
                }
            }
            Solving::Launch => self.state.d.next = Solving::Search,
            Solving::Search => {
                self.place.d.next = self.ending_place.val();
                if !self.search.busy.val() {
                    self.state.d.next = Solving::Fetch;
                }
            }
            Solving::Fetch => self.state.d.next = Solving::Prepare,
            Solving::Prepare => {
                self.state.d.next = Solving::Send;
                if !self.in_header.val() {
                    self.octet.d.next = bit_cast::<8, 5>(self.search.turn.val());
                    if !self.search.solved.val()
                        || (self.place.q.val().get_bits::<6>(0) == self.search.turns.val())
                    {
                        self.state.d.next = Solving::Finish;
                    }
                } else if self.place.q.val() == self.ending_place.val() {
                    self.octet.d.next = bit_cast::<8, 3>(self.search.ending.val());
                } else if self.place.q.val() != self.length_place.val() {
                    self.octet.d.next = self.search.byte_out.val();
                    self.search.shift.next = true;
                } else if self.search.solved.val() {
                    self.octet.d.next = bit_cast::<8, 6>(self.search.turns.val());
                } else {
                    self.octet.d.next = self.no_length.val();
                }
            }
            Solving::Send => {
                if self.port.tx_take.val() {
                    self.place.d.next = self.place.q.val() + 1;
                    self.state.d.next = Solving::Fetch;
                }
            }
            Solving::Finish => self.state.d.next = Solving::Idle,
        }
        if self.port.abandon.val() && (self.state.q.val() == Solving::Search) {
            self.state.d.next = Solving::Finish;
        }

        self.tables.reply.rx_take.next =
            self.register_control.port.rx_take.val() || (self.state.q.val() == Solving::Receive);
        self.tables.reply.tx_valid.next =
            self.register_control.port.tx_valid.val() || (self.state.q.val() == Solving::Send);
        self.tables.reply.finished.next =
            self.register_control.port.finished.val() || (self.state.q.val() == Solving::Finish);
        self.tables.reply.tx_data.next = self.octet.q.val();
        self.tables.reply.status.next = self.outcome.q.val();
        if self.register_control.busy.val() {
            self.tables.reply.tx_data.next = self.register_control.port.tx_data.val();
            self.tables.reply.status.next = self.register_control.port.status.val();
        }
        self.tables.reply.working.next = self.search.busy.val();
        self.tables.reply.solved.next = self.register_control.port.solved.val();
    }
}
