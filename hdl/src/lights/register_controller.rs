//! The register machine, with the size and rules of the game in it.

use super::{bounds::Bounds, machine::LightsMachine};
use crate::prelude::*;
use crate::protocol::lights::{POWER_UP_SIDE, cell_byte};

/// `clear`, `load` and `press` act on the second clock, with the inputs of that clock.
#[derive(LogicBlock, Default)]
pub struct RegisterController<const SIDE: usize> {
    pub clock: Signal<In, Clock>,
    /// Ignores all three.
    pub frozen: Signal<In, Bit>,
    /// Starts a dark board of a new size and rules.
    pub clear: Signal<In, Bit>,
    pub new_row_column: Signal<In, Bit>,
    pub new_last_cell: Signal<In, Bits<8>>,
    /// The cell to press; its high nibble is also the row to load and to show.
    pub address: Signal<In, Bits<8>>,
    pub load: Signal<In, Bit>,
    pub lights: Signal<In, Bits<16>>,
    /// Ignored unless `pressed`, which is the next `address`, is on the board.
    pub press: Signal<In, Bit>,
    pub pressed: Signal<In, Bits<8>>,

    pub row_column: Signal<Out, Bit>,
    pub last_cell: Signal<Out, Bits<8>>,
    /// These two lag by a clock.
    pub row: Signal<Out, Bits<16>>,
    pub done: Signal<Out, Bit>,

    machine: LightsMachine<SIDE>,
    bounds: Bounds,
    rules: Reg<Bit>,
    corner: Reg<Bits<8>>,
    clearing: Reg<Bit>,
    loading: Reg<Bit>,
    pressing: Reg<Bit>,
    seen: Reg<Bits<SIDE>>,
    dark: Reg<Bit>,
}

impl<const SIDE: usize> RegisterController<SIDE> {
    pub fn new() -> Self {
        let corner = Reg::new(cell_byte(POWER_UP_SIDE - 1, POWER_UP_SIDE - 1).to_bits());
        Self { machine: LightsMachine::trusting(), corner, ..Default::default() }
    }
}

impl<const SIDE: usize> Logic for RegisterController<SIDE> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, rules, corner, clearing, loading, pressing, seen, dark);
        self.bounds.address.next = self.pressed.val();
        self.bounds.last_row.next = self.corner.q.val().get_bits::<4>(4);
        self.bounds.last_column.next = self.corner.q.val().get_bits::<4>(0);
        self.pressing.d.next = self.press.val() && self.bounds.on_board.val() && !self.frozen.val();
        self.loading.d.next = self.load.val() && !self.frozen.val();
        self.clearing.d.next = self.clear.val() && !self.frozen.val();
        if self.clearing.q.val() {
            self.rules.d.next = self.new_row_column.val();
            self.corner.d.next = self.new_last_cell.val();
        }

        self.machine.clk_i.next = self.clock.val();
        self.machine.rst_i.next = self.clearing.q.val();
        self.machine.mode_i.next = self.rules.q.val();
        self.machine.last_row_i.next = self.corner.q.val().get_bits::<4>(4);
        self.machine.last_column_i.next = self.corner.q.val().get_bits::<4>(0);
        self.machine.cmd_i.next = self.address.val();
        self.machine.press_i.next = self.pressing.q.val();
        self.machine.load_i.next = self.loading.q.val();
        self.machine.state_i.next = bit_cast::<SIDE, 16>(self.lights.val());
        self.seen.d.next = self.machine.state_o.val();
        self.dark.d.next = self.machine.done_o.val();

        self.row_column.next = self.rules.q.val();
        self.last_cell.next = self.corner.q.val();
        self.row.next = bit_cast::<16, SIDE>(self.seen.q.val());
        self.done.next = self.dark.q.val();
    }
}
