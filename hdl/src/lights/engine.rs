//! Serves requests: moves rows between the link, the register machine and the solver.

use super::{LightsMachine, bounds::Bounds, solver::Solver};
use crate::prelude::*;
use crate::protocol::lights::{self as wire, DONE_FLAG, POWER_UP_SIDE, ROW_COLUMN_FLAG};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Serve {
    Idle,
    TakeSize,
    Begin,
    TakeLow,
    TakeHigh,
    Store,
    Solve,
    Press,
    Report,
    SendFlags,
    SendSize,
    Fetch,
    SendLow,
    SendHigh,
    Next,
    Finish,
}

#[derive(LogicBlock, Default)]
pub struct LightsEngine<const SIDE: usize> {
    pub clock: Signal<In, Clock>,
    pub port: EnginePort,

    machine: LightsMachine<SIDE>,
    bounds: Bounds,
    solver: Solver<SIDE>,
    state: Reg<Serve>,
    outcome: Reg<Status>,
    is_working: Reg<Bit>,

    // The request
    solving: Reg<Bit>,
    from_register: Reg<Bit>,
    row_column: Reg<Bit>,
    last_cell: Reg<Bits<8>>,
    prepare: Reg<Bit>,

    // The register machine
    held_row_column: Reg<Bit>,
    held_last_cell: Reg<Bits<8>>,
    clear: Reg<Bit>,
    press: Reg<Bit>,
    load: Reg<Bit>,
    seen: Reg<Bits<SIDE>>,
    done: Reg<Bit>,

    // The row in hand, which is the high nibble of the address
    cell_address: Reg<Bits<8>>,
    lights: Reg<Bits<16>>,
    reply_byte: Reg<Bits<8>>,
    offering: Reg<Bit>,

    row: Signal<Local, Bits<4>>,
    last_row: Signal<Local, Bits<4>>,
    last_column: Signal<Local, Bits<4>>,
    wide: Signal<Local, Bit>,
    at_last_row: Signal<Local, Bit>,
    sending: Signal<Local, Bit>,
    too_large: Signal<Local, Bit>,
    flags: Signal<Local, Bits<8>>,
    outgoing: Signal<Local, Bits<16>>,
    last_side: Const<Bits<4>>,
    done_flag: Const<Bits<8>>,
    row_column_flag: Const<Bits<8>>,
    op_solve: Const<Bits<4>>,
    op_load: Const<Bits<4>>,
    op_press: Const<Bits<4>>,
    op_solve_register: Const<Bits<4>>,
    family: Signal<Local, Bits<4>>,
}

impl<const SIDE: usize> LightsEngine<SIDE> {
    pub fn new() -> Self {
        let corner = wire::cell_byte(POWER_UP_SIDE - 1, POWER_UP_SIDE - 1);
        Self {
            machine: LightsMachine::trusting(),
            solver: Solver::new(),
            held_last_cell: Reg::new(corner.to_bits()),
            last_side: constant(SIDE - 1),
            done_flag: constant(DONE_FLAG),
            row_column_flag: constant(ROW_COLUMN_FLAG),
            op_solve: constant(wire::SOLVE.operation()),
            op_load: constant(wire::LOAD.operation()),
            op_press: constant(wire::PRESS.operation()),
            op_solve_register: constant(wire::SOLVE_REGISTER.operation()),
            ..Default::default()
        }
    }
}

impl<const SIDE: usize> Engine for LightsEngine<SIDE> {
    fn pins(&mut self) -> (&mut Signal<In, Clock>, &mut EnginePort) {
        (&mut self.clock, &mut self.port)
    }
}

impl<const SIDE: usize> Logic for LightsEngine<SIDE> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, outcome, is_working, solving, from_register);
        dff_setup!(self, clock, row_column, last_cell, prepare);
        dff_setup!(self, clock, held_row_column, held_last_cell);
        dff_setup!(self, clock, clear, press, load, seen, done);
        dff_setup!(self, clock, cell_address, lights, reply_byte, offering);
        clock!(self, clock, solver);
        self.prepare.d.next = false;
        self.clear.d.next = false;
        self.press.d.next = false;
        self.load.d.next = false;
        self.port.rx_take.next = false;
        self.sending.next = false;

        // The low bit of SOLVE and LOAD is the mode.
        self.family.next = self.port.operation.val().replace_bit(0, false);
        self.solving.d.next = (self.family.val() == self.op_solve.val())
            || (self.port.operation.val() == self.op_solve_register.val());
        self.from_register.d.next = self.port.operation.val() == self.op_solve_register.val();
        self.row.next = self.cell_address.q.val().get_bits::<4>(4);
        self.last_row.next = self.last_cell.q.val().get_bits::<4>(4);
        self.last_column.next = self.last_cell.q.val().get_bits::<4>(0);
        self.wide.next = self.last_column.val().get_bit(3);
        self.at_last_row.next = self.row.val() == self.last_row.val();
        self.too_large.next = (self.last_row.val() > self.last_side.val())
            || (self.last_column.val() > self.last_side.val());
        self.outgoing.next = bit_cast::<16, SIDE>(self.seen.q.val());
        if self.solving.q.val() {
            self.outgoing.next = bit_cast::<16, SIDE>(self.solver.presses.val());
        }
        self.reply_byte.d.next = bit_cast::<8, 16>(self.outgoing.val());
        self.flags.next = 0.into();
        if (self.solving.q.val() && self.solver.solvable.val())
            || (!self.solving.q.val() && self.done.q.val())
        {
            self.flags.next = self.done_flag.val();
        }
        if !self.solving.q.val() && self.row_column.q.val() {
            self.flags.next = self.flags.val() | self.row_column_flag.val();
        }

        match self.state.q.val() {
            Serve::Idle => {
                self.cell_address.d.next = 0.into();
                self.outcome.d.next = Status::Done;
                self.row_column.d.next = self.held_row_column.q.val();
                self.last_cell.d.next = self.held_last_cell.q.val();
                if self.port.start.val() {
                    if (self.family.val() == self.op_solve.val())
                        || (self.family.val() == self.op_load.val())
                    {
                        self.state.d.next = Serve::TakeSize;
                    } else if self.port.operation.val() == self.op_press.val() {
                        self.state.d.next = Serve::Press;
                    } else if self.from_register.q.val() {
                        self.state.d.next = Serve::Begin;
                    } else {
                        self.outcome.d.next = Status::NoOperation;
                        self.state.d.next = Serve::Finish;
                    }
                }
            }
            Serve::TakeSize => {
                self.port.rx_take.next = true;
                self.row_column.d.next = self.port.operation.val().get_bit(0);
                self.last_cell.d.next = self.port.rx_data.val();
                if self.port.rx_valid.val() {
                    self.state.d.next = Serve::Begin;
                } else if self.port.rx_done.val() {
                    self.outcome.d.next = Status::BadPayload;
                    self.state.d.next = Serve::Finish;
                }
            }
            Serve::Begin => {
                if self.too_large.val() {
                    self.outcome.d.next = Status::BadPayload;
                    self.state.d.next = Serve::Finish;
                } else {
                    self.prepare.d.next = self.solving.q.val();
                    self.clear.d.next = !self.solving.q.val();
                    self.state.d.next = Serve::TakeLow;
                }
            }
            Serve::TakeLow => {
                self.port.rx_take.next = true;
                self.lights.d.next = bit_cast::<16, 8>(self.port.rx_data.val());
                if self.from_register.q.val() || (self.port.rx_valid.val() && self.wide.val()) {
                    self.state.d.next = Serve::TakeHigh;
                } else if self.port.rx_valid.val() {
                    self.load.d.next = !self.solving.q.val();
                    self.state.d.next = Serve::Store;
                } else if self.port.rx_done.val() && !self.solving.q.val() {
                    self.state.d.next = Serve::Report;
                } else if self.port.rx_done.val() {
                    if self.row.val().any() {
                        self.outcome.d.next = Status::BadPayload;
                    }
                    self.state.d.next = Serve::Finish;
                }
            }
            Serve::TakeHigh => {
                self.port.rx_take.next = true;
                self.lights.d.next =
                    (bit_cast::<16, 8>(self.port.rx_data.val()) << 8) | (self.lights.q.val() & 255);
                if self.from_register.q.val() {
                    self.lights.d.next = bit_cast::<16, SIDE>(self.seen.q.val());
                }
                if self.port.rx_valid.val() || self.from_register.q.val() {
                    self.load.d.next = !self.solving.q.val();
                    self.state.d.next = Serve::Store;
                } else if self.port.rx_done.val() {
                    self.outcome.d.next = Status::BadPayload;
                    self.state.d.next = Serve::Finish;
                }
            }
            Serve::Store => {
                self.cell_address.d.next = self.cell_address.q.val() + 16;
                if !self.at_last_row.val() {
                    self.state.d.next = Serve::TakeLow;
                } else if self.solving.q.val() {
                    self.state.d.next = Serve::Solve;
                } else {
                    self.state.d.next = Serve::Report;
                }
            }
            Serve::Solve => {
                self.cell_address.d.next = 0.into();
                if self.solver.decided.val() {
                    self.state.d.next = Serve::SendFlags;
                }
            }
            Serve::Press => {
                self.port.rx_take.next = true;
                self.cell_address.d.next = self.port.rx_data.val();
                self.press.d.next = self.port.rx_valid.val()
                    && self.bounds.on_board.val()
                    && !self.port.repeat.val();
                if self.port.rx_done.val() {
                    self.state.d.next = Serve::Report;
                }
            }
            Serve::Report => {
                self.cell_address.d.next = 0.into();
                self.state.d.next = Serve::SendFlags;
            }
            Serve::SendFlags => {
                self.sending.next = true;
                self.reply_byte.d.next = self.flags.val();
                if self.port.tx_take.val() {
                    if !self.solving.q.val() {
                        self.state.d.next = Serve::SendSize;
                    } else if self.solver.solvable.val() {
                        self.state.d.next = Serve::Fetch;
                    } else if self.from_register.q.val() {
                        self.state.d.next = Serve::Finish;
                    } else {
                        self.state.d.next = Serve::TakeLow;
                    }
                }
            }
            Serve::SendSize => {
                self.sending.next = true;
                self.reply_byte.d.next = self.last_cell.q.val();
                if self.port.tx_take.val() {
                    self.state.d.next = Serve::Fetch;
                }
            }
            Serve::Fetch => {
                if self.solver.offered.val() || !self.solving.q.val() {
                    self.state.d.next = Serve::SendLow;
                }
            }
            Serve::SendLow => {
                self.sending.next = true;
                if self.port.tx_take.val() && self.wide.val() {
                    self.state.d.next = Serve::SendHigh;
                } else if self.port.tx_take.val() {
                    self.state.d.next = Serve::Next;
                }
            }
            Serve::SendHigh => {
                self.sending.next = true;
                self.reply_byte.d.next = self.outgoing.val().get_bits::<8>(8);
                if self.port.tx_take.val() {
                    self.state.d.next = Serve::Next;
                }
            }
            Serve::Next => {
                self.cell_address.d.next = self.cell_address.q.val() + 16;
                self.state.d.next = Serve::Fetch;
                if self.at_last_row.val() {
                    self.cell_address.d.next = 0.into();
                    self.state.d.next = Serve::Finish;
                    if self.solving.q.val() && !self.from_register.q.val() {
                        self.state.d.next = Serve::TakeLow;
                    }
                }
            }
            Serve::Finish => {
                if !self.solver.working.val() {
                    self.state.d.next = Serve::Idle;
                }
            }
        }

        if self.clear.q.val() {
            self.held_row_column.d.next = self.row_column.q.val();
            self.held_last_cell.d.next = self.last_cell.q.val();
        }
        self.bounds.address.next = self.port.rx_data.val();
        self.bounds.last_row.next = self.last_row.val();
        self.bounds.last_column.next = self.last_column.val();
        self.machine.clk_i.next = self.clock.val();
        self.machine.rst_i.next = self.clear.q.val();
        self.machine.mode_i.next = self.held_row_column.q.val();
        self.machine.last_row_i.next = self.held_last_cell.q.val().get_bits::<4>(4);
        self.machine.last_column_i.next = self.held_last_cell.q.val().get_bits::<4>(0);
        self.machine.cmd_i.next = self.cell_address.q.val();
        self.machine.press_i.next = self.press.q.val();
        self.machine.load_i.next = self.load.q.val();
        self.machine.state_i.next = bit_cast::<SIDE, 16>(self.lights.q.val());
        self.seen.d.next = self.machine.state_o.val();
        self.done.d.next = self.machine.done_o.val();

        self.solver.row_column.next = self.row_column.q.val();
        self.solver.last_row.next = self.last_row.val();
        self.solver.last_column.next = self.last_column.val();
        self.solver.prepare.next = self.prepare.q.val();
        self.solver.write.next = self.state.q.val() == Serve::Store;
        self.solver.write_row.next = self.row.val();
        self.solver.lights.next = bit_cast::<SIDE, 16>(self.lights.q.val());
        self.solver.request.next = self.state.q.val() == Serve::Solve;
        self.solver.take.next = self.state.q.val() == Serve::Next;

        // Every clock of a request counts as work, unless it is spent waiting for the link alone.
        self.offering.d.next = self.sending.val() && !self.port.tx_take.val();
        self.is_working.d.next = self.solver.working.val()
            || ((self.state.q.val() != Serve::Idle) && !self.offering.q.val());
        self.port.tx_data.next = self.reply_byte.q.val();
        self.port.tx_valid.next = self.offering.q.val();
        self.port.finished.next =
            (self.state.q.val() == Serve::Finish) && !self.solver.working.val();
        self.port.status.next = self.outcome.q.val();
        self.port.working.next = self.is_working.q.val();
        self.port.solved.next = self.done.q.val();
    }
}
