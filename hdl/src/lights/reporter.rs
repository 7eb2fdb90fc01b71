//! From rows of lights or presses to a reply's bytes.

use crate::prelude::*;
use crate::protocol::lights::{DONE_FLAG, ROW_COLUMN_FLAG};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Sending {
    Idle,
    Flags,
    Size,
    Fetch,
    Low,
    High,
    Next,
}

/// Sends a report (flags, size and rows) or a verdict (flags, and rows if there is a solution).
#[derive(LogicBlock, Default)]
pub struct Reporter {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    /// High for the last clock.
    pub done: Signal<Out, Bit>,
    pub is_report: Signal<In, Bit>,
    /// The register is dark, or the board has a solution.
    pub success: Signal<In, Bit>,
    pub row_column: Signal<In, Bit>,
    pub last_cell: Signal<In, Bits<8>>,

    pub row: Signal<In, Bits<16>>,
    pub row_valid: Signal<In, Bit>,
    pub row_is_last: Signal<In, Bit>,
    pub row_take: Signal<Out, Bit>,

    // See `EnginePort`
    pub tx_data: Signal<Out, Bits<8>>,
    pub tx_valid: Signal<Out, Bit>,
    pub tx_take: Signal<In, Bit>,

    state: Reg<Sending>,
    octet: Reg<Bits<8>>,
    offering: Reg<Bit>,
    flags: Signal<Local, Bits<8>>,
    done_flag: Const<Bits<8>>,
    row_column_flag: Const<Bits<8>>,
}

impl Reporter {
    pub fn new() -> Self {
        let (done_flag, row_column_flag) = (constant(DONE_FLAG), constant(ROW_COLUMN_FLAG));
        Self { done_flag, row_column_flag, ..Default::default() }
    }
}

impl Logic for Reporter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, octet, offering);
        self.flags.next = 0.into();
        if self.success.val() {
            self.flags.next = self.done_flag.val();
        }
        if self.is_report.val() && self.row_column.val() {
            self.flags.next = self.flags.val() | self.row_column_flag.val();
        }

        self.done.next = false;
        self.octet.d.next = bit_cast::<8, 16>(self.row.val());
        self.offering.d.next = !self.tx_take.val();
        match self.state.q.val() {
            Sending::Idle => {
                self.offering.d.next = false;
                if self.start.val() {
                    self.state.d.next = Sending::Flags;
                }
            }
            Sending::Flags => {
                self.octet.d.next = self.flags.val();
                self.done.next = self.tx_take.val() && !self.is_report.val() && !self.success.val();
                if self.tx_take.val() && self.is_report.val() {
                    self.state.d.next = Sending::Size;
                } else if self.tx_take.val() {
                    self.state.d.next = Sending::Fetch;
                }
            }
            Sending::Size => {
                self.octet.d.next = self.last_cell.val();
                if self.tx_take.val() {
                    self.state.d.next = Sending::Fetch;
                }
            }
            Sending::Fetch => {
                self.offering.d.next = false;
                if self.row_valid.val() {
                    self.state.d.next = Sending::Low;
                }
            }
            Sending::Low => {
                if self.tx_take.val() && self.last_cell.val().get_bit(3) {
                    self.state.d.next = Sending::High;
                } else if self.tx_take.val() {
                    self.state.d.next = Sending::Next;
                }
            }
            Sending::High => {
                self.octet.d.next = self.row.val().get_bits::<8>(8);
                if self.tx_take.val() {
                    self.state.d.next = Sending::Next;
                }
            }
            _ => {
                self.offering.d.next = false;
                self.done.next = self.row_is_last.val();
                self.state.d.next = Sending::Fetch;
            }
        }
        if self.done.val() {
            self.state.d.next = Sending::Idle;
        }
        self.row_take.next = self.state.q.val() == Sending::Next;
        self.tx_data.next = self.octet.q.val();
        self.tx_valid.next = self.offering.q.val();
    }
}
