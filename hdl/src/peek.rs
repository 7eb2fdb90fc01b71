//! A minimal engine that reads its tables back, for the table memory's testbenches.

use crate::board::Board;
use crate::engine::{EngineSpec, Needs};
use crate::prelude::*;
use crate::protocol::Opcode;
use crate::tables::{TableMemory, Tables};

/// Takes a row's number, and gives the row as an image has it.
#[derive(Debug)]
pub struct Peek(pub Tables);

impl Peek {
    /// Its one request.
    pub const ROW: Opcode = Opcode::of(15, 0);
}

impl EngineSpec for Peek {
    fn number(&self) -> u8 {
        Peek::ROW.0 >> 4
    }

    fn name(&self) -> &str {
        "peek"
    }

    fn build(&self, board: &Board, spram: &[u16]) -> Box<dyn Engine> {
        let tables = TableMemory::new(board, &self.0, spram, &[Peek::ROW]);
        Box::new(PeekEngine { tables, ..Default::default() })
    }

    fn needs(&self, _: &Board) -> Result<Needs, String> {
        Ok(Needs { spram: true, ..Needs::default() })
    }

    fn tables(&self) -> Option<&Tables> {
        Some(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Peeking {
    Idle,
    Receive,
    Send,
    Finish,
}

#[derive(LogicBlock, Default)]
struct PeekEngine {
    pub clock: Signal<In, Clock>,
    pub port: EnginePort,

    tables: TableMemory,
    state: Reg<Peeking>,
    row: Reg<Bits<16>>,
    sent: Reg<Bits<3>>,
    word: Signal<Local, Bits<16>>,
}

engine!(PeekEngine);

impl Logic for PeekEngine {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, row, sent);
        clock!(self, clock, tables);
        EnginePort::link(&mut self.port, &mut self.tables.port);
        for i in 0..4 {
            self.tables.address[i].next = bit_cast::<14, 16>(self.row.q.val());
        }
        match self.sent.q.val().get_bits::<2>(1).index() {
            0 => self.word.next = self.tables.data[0].val(),
            1 => self.word.next = self.tables.data[1].val(),
            2 => self.word.next = self.tables.data[2].val(),
            _ => self.word.next = self.tables.data[3].val(),
        }

        match self.state.q.val() {
            Peeking::Idle => {
                if self.tables.start.val() {
                    self.state.d.next = Peeking::Receive;
                }
            }
            Peeking::Receive => {
                if self.port.rx_valid.val() {
                    self.row.d.next =
                        (self.row.q.val() >> 8) | (bit_cast::<16, 8>(self.port.rx_data.val()) << 8);
                }
                if self.port.rx_done.val() {
                    self.state.d.next = Peeking::Send;
                }
            }
            Peeking::Send => {
                if self.port.tx_take.val() {
                    self.sent.d.next = self.sent.q.val() + 1;
                    if self.sent.q.val().all() {
                        self.state.d.next = Peeking::Finish;
                    }
                }
            }
            Peeking::Finish => self.state.d.next = Peeking::Idle,
        }

        self.tables.reply.rx_take.next = self.state.q.val() == Peeking::Receive;
        self.tables.reply.tx_data.next = self.word.val().get_bits::<8>(8);
        if self.sent.q.val().get_bit(0) {
            self.tables.reply.tx_data.next = self.word.val().get_bits::<8>(0);
        }
        self.tables.reply.tx_valid.next = self.state.q.val() == Peeking::Send;
        self.tables.reply.finished.next = self.state.q.val() == Peeking::Finish;
        self.tables.reply.status.next = Status::Done;
        self.tables.reply.working.next = false;
        self.tables.reply.solved.next = true;
    }
}
