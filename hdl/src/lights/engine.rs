//! Serves requests: moves rows between the link, the register machine and the solver.

use super::{
    reader::Reader, register_controller::RegisterController, reporter::Reporter,
    solver::LightsSolver,
};
use crate::prelude::*;
use crate::protocol::lights as wire;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Serve {
    Idle,
    TakeSize,
    Begin,
    Read,
    Store,
    Solve,
    Press,
    Report,
    Reply,
    Finish,
}

#[derive(LogicBlock, Default)]
pub struct LightsEngine<const SIDE: usize> {
    pub clock: Signal<In, Clock>,
    pub port: EnginePort,

    reader: Reader,
    register_control: RegisterController<SIDE>,
    solver: LightsSolver<SIDE>,
    reporter: Reporter,
    state: Reg<Serve>,
    outcome: Reg<Status>,
    is_working: Reg<Bit>,
    prepare: Reg<Bit>,
    /// The cell being pressed, or in its high nibble the row in hand.
    address: Reg<Bits<8>>,

    // The request
    solving: Reg<Bit>,
    from_register: Reg<Bit>,
    row_column: Reg<Bit>,
    last_cell: Reg<Bits<8>>,

    /// The operation without its low bit, which in a solve or a load is the mode.
    family: Signal<Local, Bits<4>>,
    row: Signal<Local, Bits<4>>,
    last_row: Signal<Local, Bits<4>>,
    last_column: Signal<Local, Bits<4>>,
    last_side: Const<Bits<4>>,
    op_solve: Const<Bits<4>>,
    op_load: Const<Bits<4>>,
    op_press: Const<Bits<4>>,
    op_solve_register: Const<Bits<4>>,
}

impl<const SIDE: usize> LightsEngine<SIDE> {
    pub fn new() -> Self {
        Self {
            register_control: RegisterController::new(),
            solver: LightsSolver::new(),
            reporter: Reporter::new(),
            last_side: constant(SIDE - 1),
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
        dff_setup!(self, clock, state, outcome, is_working, prepare, address);
        dff_setup!(self, clock, solving, from_register, row_column, last_cell);
        clock!(self, clock, reader, register_control, solver, reporter);
        self.family.next = self.port.operation.val().replace_bit(0, false);
        self.solving.d.next = (self.family.val() == self.op_solve.val())
            || (self.port.operation.val() == self.op_solve_register.val());
        self.from_register.d.next = self.port.operation.val() == self.op_solve_register.val();
        self.row.next = self.address.q.val().get_bits::<4>(4);
        self.last_row.next = self.last_cell.q.val().get_bits::<4>(4);
        self.last_column.next = self.last_cell.q.val().get_bits::<4>(0);
        self.prepare.d.next = false;
        self.register_control.clear.next = false;
        self.register_control.load.next = false;
        self.reporter.start.next = false;

        match self.state.q.val() {
            Serve::Idle => {
                self.address.d.next = 0.into();
                self.outcome.d.next = Status::Done;
                self.row_column.d.next = self.register_control.row_column.val();
                self.last_cell.d.next = self.register_control.last_cell.val();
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
                if (self.last_row.val() > self.last_side.val())
                    || (self.last_column.val() > self.last_side.val())
                {
                    self.outcome.d.next = Status::BadPayload;
                    self.state.d.next = Serve::Finish;
                } else {
                    self.prepare.d.next = self.solving.q.val();
                    self.register_control.clear.next = !self.solving.q.val();
                    self.state.d.next = Serve::Read;
                }
            }
            Serve::Read => {
                if self.reader.complete.val() {
                    self.register_control.load.next = !self.solving.q.val();
                    self.state.d.next = Serve::Store;
                } else if self.reader.ended.val() {
                    // A load may leave out rows, but a solve may not.
                    self.state.d.next = Serve::Finish;
                    if self.reader.halfway.val() || (self.solving.q.val() && self.row.val().any()) {
                        self.outcome.d.next = Status::BadPayload;
                    } else if !self.solving.q.val() {
                        self.state.d.next = Serve::Report;
                    }
                }
            }
            Serve::Store => {
                self.address.d.next = self.address.q.val() + 16;
                if self.row.val() != self.last_row.val() {
                    self.state.d.next = Serve::Read;
                } else if self.solving.q.val() {
                    self.state.d.next = Serve::Solve;
                } else {
                    self.state.d.next = Serve::Report;
                }
            }
            Serve::Press => {
                self.address.d.next = self.port.rx_data.val();
                if self.port.rx_done.val() {
                    self.state.d.next = Serve::Report;
                }
            }
            Serve::Reply => {
                if self.reporter.done.val() {
                    self.address.d.next = 0.into();
                    self.state.d.next = Serve::Finish;
                    if self.solving.q.val()
                        && !self.from_register.q.val()
                        && !self.port.abandon.val()
                    {
                        self.state.d.next = Serve::Read;
                    }
                } else if self.reporter.row_take.val() {
                    self.address.d.next = self.address.q.val() + 16;
                }
            }
            Serve::Finish => {
                if !self.solver.working.val() {
                    self.state.d.next = Serve::Idle;
                }
            }
            _ => {
                self.address.d.next = 0.into();
                if self.solver.decided.val() || !self.solving.q.val() {
                    self.reporter.start.next = true;
                    self.state.d.next = Serve::Reply;
                }
            }
        }

        self.reader.run.next = self.state.q.val() == Serve::Read;
        self.reader.wide.next = self.last_column.val().get_bit(3);
        self.reader.from_register.next = self.from_register.q.val();
        self.reader.register_row.next = self.register_control.row.val();
        self.reader.rx_data.next = self.port.rx_data.val();
        self.reader.rx_valid.next = self.port.rx_valid.val();
        self.reader.rx_done.next = self.port.rx_done.val();

        self.register_control.frozen.next = self.port.repeat.val();
        self.register_control.new_row_column.next = self.row_column.q.val();
        self.register_control.new_last_cell.next = self.last_cell.q.val();
        self.register_control.address.next = self.address.q.val();
        self.register_control.lights.next = self.reader.row.val();
        self.register_control.press.next =
            (self.state.q.val() == Serve::Press) && self.port.rx_valid.val();
        self.register_control.pressed.next = self.port.rx_data.val();

        self.solver.row_column.next = self.row_column.q.val();
        self.solver.last_row.next = self.last_row.val();
        self.solver.last_column.next = self.last_column.val();
        self.solver.prepare.next = self.prepare.q.val();
        self.solver.write.next = self.state.q.val() == Serve::Store;
        self.solver.write_row.next = self.row.val();
        self.solver.lights.next = bit_cast::<SIDE, 16>(self.reader.row.val());
        self.solver.request.next = self.state.q.val() == Serve::Solve;
        self.solver.hurry.next = self.port.abandon.val();
        self.solver.take.next = self.reporter.row_take.val();

        // A solve's reply comes from the solver, and any other from the register.
        self.reporter.success.next = self.register_control.done.val();
        self.reporter.row.next = self.register_control.row.val();
        if self.solving.q.val() {
            self.reporter.success.next = self.solver.solvable.val();
            self.reporter.row.next = bit_cast::<16, SIDE>(self.solver.presses.val());
        }
        self.reporter.row_column.next = self.row_column.q.val();
        self.reporter.is_report.next = !self.solving.q.val();
        self.reporter.row_valid.next = !self.solving.q.val() || self.solver.offered.val();
        self.reporter.row_is_last.next = self.row.val() == self.last_row.val();
        self.reporter.last_cell.next = self.last_cell.q.val();
        self.reporter.tx_take.next = self.port.tx_take.val();

        // Every clock of a request counts as work, unless it is spent waiting for the link alone.
        self.is_working.d.next = self.solver.working.val()
            || ((self.state.q.val() != Serve::Idle) && !self.reporter.tx_valid.val());
        self.port.rx_take.next = (self.state.q.val() == Serve::TakeSize)
            || (self.state.q.val() == Serve::Read)
            || (self.state.q.val() == Serve::Press);
        self.port.tx_data.next = self.reporter.tx_data.val();
        self.port.tx_valid.next = self.reporter.tx_valid.val();
        self.port.finished.next =
            (self.state.q.val() == Serve::Finish) && !self.solver.working.val();
        self.port.status.next = self.outcome.q.val();
        self.port.working.next = self.is_working.q.val();
        self.port.flash_wanted.next = false;
        self.port.solved.next = self.register_control.done.val();
    }
}
