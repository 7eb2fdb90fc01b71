//! Tells whether a cell is on the board.

use super::at_most::AtMost;
use crate::prelude::*;

/// A cell has its row in the high nibble and its column in the low one.
#[derive(LogicBlock, Default)]
pub struct Bounds {
    pub address: Signal<In, Bits<8>>,
    pub last_row: Signal<In, Bits<4>>,
    pub last_column: Signal<In, Bits<4>>,
    pub on_board: Signal<Out, Bit>,

    row: AtMost<4>,
    column: AtMost<4>,
}

impl Logic for Bounds {
    #[hdl_gen]
    fn update(&mut self) {
        self.row.value.next = self.address.val().get_bits::<4>(4);
        self.row.limit.next = self.last_row.val();
        self.column.value.next = self.address.val().get_bits::<4>(0);
        self.column.limit.next = self.last_column.val();
        self.on_board.next = self.row.holds.val() && self.column.holds.val();
    }
}
