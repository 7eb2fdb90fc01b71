//! The table memory as an engine holds it. The messages are in [`crate::protocol::tables`].

use super::{Tables, banks::Banks, loader::Loader};
use crate::board::{Board, Fpga};
use crate::prelude::*;
use crate::protocol::Opcode;
use crate::protocol::tables::{self as wire, NUMBER_BYTES, OPERATION};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Serving {
    Idle,
    RowLow,
    RowHigh,
    Rows,
    SendFirst,
    SendSecond,
    SendSource,
    Finish,
}

/// The outputs of an [`EnginePort`], which reach the link through the table memory.
#[derive(LogicInterface, Default)]
#[allow(missing_docs)]
pub struct EngineReply {
    pub rx_take: Signal<In, Bit>,
    pub tx_data: Signal<In, Bits<8>>,
    pub tx_valid: Signal<In, Bit>,
    pub finished: Signal<In, Bit>,
    pub status: Signal<In, Status>,
    pub working: Signal<In, Bit>,
    pub solved: Signal<In, Bit>,
}

/// Stands between the link and an engine, which sees no search until its tables are checked.
///
/// Once they are, nothing writes to them until the chip is configured again.
#[derive(LogicBlock, Default)]
pub struct TableMemory {
    /// The engine's clock.
    pub clock: Signal<In, Clock>,
    /// A word of each bank.
    pub address: [Signal<In, Bits<14>>; 4],
    /// Those words, one clock later and straight from the RAM.
    pub data: [Signal<Out, Bits<16>>; 4],

    /// Linked to the engine's own port, whose other inputs the engine reads as usual.
    pub port: EnginePort,
    /// The port's `start`, for the requests that are left to the engine.
    pub start: Signal<Out, Bit>,
    /// What the engine would drive on its port.
    pub reply: EngineReply,

    banks: Banks,
    /// Block RAM needs none.
    loader: Vec<Loader>,
    ready: Reg<Bit>,
    /// The flash feeds the loader, or has filled the banks. An upload clears it for good.
    from_flash: Reg<Bit>,
    /// Passes over the flash that ended in a bad CRC. The count stops at eight, and from then on
    /// the chip no longer says that it is busy, so that a host can send the tables.
    bad_passes: Reg<Bits<4>>,
    state: Reg<Serving>,
    outcome: Reg<Status>,
    uploads: Reg<Bit>,
    has_rows: Reg<Bit>,
    asks_source: Reg<Bit>,
    searches: Reg<Bit>,
    in_order: Reg<Bit>,
    row: Signal<Local, Bits<16>>,
    /// The row that a host must send next.
    next_row: Signal<Local, Bits<16>>,
    ended: Signal<Local, Bit>,
    loaded: Signal<Local, Bit>,
    reading: Signal<Local, Bit>,
    upload_begins: Signal<Local, Bit>,
    taking: Signal<Local, Bit>,
    mine: Signal<Local, Bit>,
    bit_index: Signal<Local, Bits<3>>,
    op_tables: Const<Bits<4>>,
    search_mask: Const<Bits<16>>,
    number_bytes: Const<Bits<3>>,
    steps: Const<Bits<8>>,
    /// The bits of the reply to [`wire::ASK_SOURCE`] that never change.
    fixed_source: Const<Bits<8>>,
    present: Const<Bits<8>>,
    flash_loaded: Const<Bits<8>>,
}

impl TableMemory {
    /// A memory for `tables`, which the opcodes in `searches` need.
    ///
    /// A simulation whose `spram` already holds them starts as its board would be once they are loaded.
    pub fn new(board: &Board, tables: &Tables, spram: &[u16], searches: &[Opcode]) -> Self {
        let in_spram = board.fpga == Fpga::Up5k;
        let ready = !in_spram || spram == tables.spram();
        let search_mask = searches.iter().fold(0_u16, |mask, op| mask | 1 << op.operation());
        Self {
            banks: Banks::new(board.fpga, tables, spram),
            loader: Vec::from_iter(in_spram.then(|| Loader::new(tables))),
            ready: Reg::new(ready),
            from_flash: Reg::new(board.reads_flash()),
            fixed_source: constant(match in_spram {
                true if board.reads_flash() => wire::READS_FLASH,
                true => 0,
                false => wire::BUILT_IN,
            }),
            present: constant(wire::PRESENT),
            flash_loaded: constant(wire::PRESENT | wire::FROM_FLASH),
            op_tables: constant(OPERATION),
            search_mask: constant(search_mask),
            number_bytes: constant(NUMBER_BYTES),
            steps: constant((tables.rows() >> 8) + 1),
            ..Default::default()
        }
    }
}

impl Logic for TableMemory {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, ready, from_flash, state, outcome, uploads, searches, in_order);
        dff_setup!(self, clock, bad_passes, has_rows, asks_source);
        clock!(self, clock, banks);
        self.reading.next = self.from_flash.q.val() && !self.ready.q.val();
        self.upload_begins.next =
            self.port.start.val() && self.has_rows.q.val() && !self.ready.q.val();
        self.taking.next = (self.state.q.val() == Serving::Rows) && self.port.rx_valid.val();

        self.row.next = 0.into();
        self.bit_index.next = 0.into();
        self.ended.next = false;
        self.loaded.next = false;
        self.banks.writes.next = 0.into();
        self.banks.word.next = 0.into();
        for i in 0..self.loader.len() {
            self.loader[i].clock.next = self.clock.val();
            self.loader[i].restart.next = self.upload_begins.val() && self.from_flash.q.val();
            self.bit_index.next = !self.loader[i].place.val();
            self.loader[i].data.next =
                self.port.rx_data.val().get_bit(self.bit_index.val().index());
            self.loader[i].valid.next = self.taking.val();
            if self.from_flash.q.val() {
                self.loader[i].data.next = self.port.flash_bit.val();
                self.loader[i].valid.next = self.port.flash_valid.val();
            }
            self.row.next = self.loader[i].row.val();
            self.ended.next = self.loader[i].ended.val();
            self.loaded.next = self.loader[i].ended.val() && self.loader[i].intact.val();
            self.banks.writes.next = self.loader[i].writes.val();
            self.banks.word.next = self.loader[i].word.val();
        }
        self.next_row.next = self.row.val();
        if self.from_flash.q.val() {
            self.next_row.next = 0.into();
        }
        self.ready.d.next = self.ready.q.val() || self.loaded.val();
        self.from_flash.d.next = self.from_flash.q.val() && !self.upload_begins.val();
        if self.ended.val() && !self.bad_passes.q.val().get_bit(3) {
            self.bad_passes.d.next = self.bad_passes.q.val() + 1;
        }
        self.port.flash_wanted.next = self.reading.val();
        self.banks.ready.next = self.ready.q.val();
        self.banks.row.next = bit_cast::<14, 16>(self.row.val());
        for i in 0..4 {
            self.banks.address[i].next = self.address[i].val();
            self.data[i].next = self.banks.data[i].val();
        }

        self.uploads.d.next = self.port.operation.val() == self.op_tables.val();
        self.has_rows.d.next = (self.port.operation.val() == self.op_tables.val())
            && (self.port.length.val().get_bits::<3>(0) == self.number_bytes.val());
        self.asks_source.d.next =
            (self.port.operation.val() == self.op_tables.val()) && (self.port.length.val() == 1);
        self.searches.d.next = self.search_mask.val().get_bit(self.port.operation.val().index());
        self.mine.next = self.uploads.q.val() || (self.searches.q.val() && !self.ready.q.val());
        self.start.next = self.port.start.val() && !self.mine.val();

        self.port.rx_take.next = self.reply.rx_take.val();
        self.port.tx_data.next = self.reply.tx_data.val();
        self.port.tx_valid.next = self.reply.tx_valid.val();
        self.port.finished.next = self.reply.finished.val();
        self.port.status.next = self.reply.status.val();
        self.port.working.next =
            self.reply.working.val() || self.reading.val() || self.taking.val();
        self.port.solved.next = self.reply.solved.val();

        match self.state.q.val() {
            Serving::Idle => {
                self.outcome.d.next = Status::NoTables;
                if self.port.start.val() && self.mine.val() {
                    self.state.d.next = Serving::SendFirst;
                    if self.upload_begins.val() {
                        self.state.d.next = Serving::RowLow;
                    } else if self.reading.val() && !self.bad_passes.q.val().get_bit(3) {
                        self.outcome.d.next = Status::Busy;
                    } else if self.asks_source.q.val() {
                        self.outcome.d.next = Status::Done;
                        self.state.d.next = Serving::SendSource;
                    } else if self.ready.q.val() {
                        self.outcome.d.next = Status::Done;
                        self.state.d.next = Serving::Finish;
                    } else if self.uploads.q.val() && self.port.length.val().any() {
                        self.outcome.d.next = Status::BadPayload;
                        self.state.d.next = Serving::Finish;
                    }
                }
            }
            // It waits while the loader restarts, after which the row is 0.
            Serving::RowLow => {
                self.port.rx_take.next = !self.ended.val();
                self.in_order.d.next = self.port.rx_data.val() == self.row.val().get_bits::<8>(0);
                if self.port.rx_valid.val() && !self.ended.val() {
                    self.state.d.next = Serving::RowHigh;
                }
            }
            Serving::RowHigh => {
                self.port.rx_take.next = true;
                // The flash's last bit may have come just as the upload began.
                if self.ready.q.val() {
                    self.outcome.d.next = Status::Done;
                    self.state.d.next = Serving::Finish;
                } else if self.port.rx_valid.val() {
                    self.state.d.next = Serving::SendFirst;
                    if self.in_order.q.val()
                        && (self.port.rx_data.val() == self.row.val().get_bits::<8>(8))
                    {
                        self.state.d.next = Serving::Rows;
                    }
                }
            }
            Serving::Rows => {
                self.port.rx_take.next = !self.bit_index.val().any();
                if self.loaded.val() {
                    self.outcome.d.next = Status::Done;
                    self.state.d.next = Serving::Finish;
                } else if self.ended.val() || self.port.rx_done.val() {
                    self.state.d.next = Serving::SendFirst;
                }
            }
            Serving::SendFirst => {
                self.port.tx_valid.next = true;
                self.port.tx_data.next = self.next_row.val().get_bits::<8>(0);
                if self.outcome.q.val() == Status::Busy {
                    self.port.tx_data.next = self.row.val().get_bits::<8>(8);
                }
                if self.port.tx_take.val() {
                    self.state.d.next = Serving::SendSecond;
                }
            }
            Serving::SendSecond => {
                self.port.tx_valid.next = true;
                self.port.tx_data.next = self.next_row.val().get_bits::<8>(8);
                if self.outcome.q.val() == Status::Busy {
                    self.port.tx_data.next = self.steps.val();
                }
                if self.port.tx_take.val() {
                    self.state.d.next = Serving::Finish;
                }
            }
            Serving::SendSource => {
                self.port.tx_valid.next = true;
                self.port.tx_data.next = self.fixed_source.val();
                if self.ready.q.val() && self.from_flash.q.val() {
                    self.port.tx_data.next = self.fixed_source.val() | self.flash_loaded.val();
                } else if self.ready.q.val() {
                    self.port.tx_data.next = self.fixed_source.val() | self.present.val();
                }
                if self.port.tx_take.val() {
                    self.state.d.next = Serving::Finish;
                }
            }
            Serving::Finish => {
                self.port.finished.next = true;
                self.port.status.next = self.outcome.q.val();
                self.state.d.next = Serving::Idle;
            }
        }
    }
}
