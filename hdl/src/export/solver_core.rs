//! An engine behind ready/valid ports. This block takes the place of the link.

use super::decoder::{DecoderPort, Verdict, decoder};
use super::{CorePuzzle, request::Request, tables_address, tips::Tips};
use crate::board::{Board, Fpga};
use crate::prelude::*;
use crate::protocol::{compiled, cube2, cube3};
use crate::socket::Socket;
use crate::tables::FlashReader;
use crate::top::WAKE_CYCLES;

/// The clocks that an engine may count on between two bytes of its reply.
const PAUSE_CYCLES: u8 = 11;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Idle,
    /// The request stands at the engine's port for a while before it starts.
    Prepare,
    Start,
    Serve,
    Moves,
    TipMoves,
    Last,
}

/// Takes a state, and gives its moves one by one, then a last beat with the result.
#[derive(LogicBlock)]
pub struct Core {
    pub clk_i: Signal<In, Clock>,
    /// Drops the search or the answer in hand.
    pub rst_i: Signal<In, Bit>,

    pub state_i: Bus<In>,
    pub max_length_i: Signal<In, Bits<8>>,
    pub max_nodes_i: Signal<In, Bits<32>>,
    pub state_valid_i: Signal<In, Bit>,
    pub state_ready_o: Signal<Out, Bit>,

    pub move_o: Bus<Out>,
    pub last_o: Signal<Out, Bit>,
    pub result_o: Signal<Out, Bits<2>>,
    pub move_valid_o: Signal<Out, Bit>,
    pub move_ready_i: Signal<In, Bit>,

    // Only where the tables are loaded into SPRAM
    pub flash_cs_o: Vec<Signal<Out, Bit>>,
    pub flash_clock_o: Vec<Signal<Out, Bit>>,
    pub flash_data_o: Vec<Signal<Out, Bit>>,
    pub flash_data_i: Vec<Signal<In, Bit>>,

    request: Request,
    engine: Socket,
    decoder: Socket<DecoderPort>,
    tips: Vec<Tips>,
    flash_reader: Vec<FlashReader>,
    step: Reg<Step>,
    timer: Reg<Bits<10>>,
    awake: Reg<Bit>,
    cancelled: Reg<Bit>,
    /// The request in hand is the search. The 2x2x2's engine is first asked to load its register.
    searching: Reg<Bit>,
    /// The engine has failed to load its tables from the flash.
    lacks_tables: Reg<Bit>,
    taking: Reg<Bit>,
    max_length: Reg<Bits<8>>,
    waited: Signal<Local, Bit>,
    serving: Signal<Local, Bit>,
    offering: Signal<Local, Bit>,
    takes_byte: Signal<Local, Bit>,
    verdict: Signal<Local, Verdict>,
    tip_code: Signal<Local, Bits<8>>,
    /// The move on offer, or 0.
    code: Signal<Local, Bits<8>>,
    loads_first: Const<Bit>,
    load_operation: Const<Bits<4>>,
    search_operation: Const<Bits<4>>,
    pause: Const<Bits<10>>,
}

impl Core {
    pub fn new(puzzle: &CorePuzzle, board: &Board) -> Self {
        let engine = puzzle.engine();
        let in_spram = engine.tables().filter(|_| board.fpga == Fpga::Up5k);
        let reader = in_spram.map(|tables| FlashReader::new(tables, tables_address(board)));
        let pin = || Vec::from_iter(in_spram.map(|_| Signal::default()));
        let (search_operation, tips) = match puzzle {
            CorePuzzle::Cube2 => (cube2::SOLVE_REGISTER.operation(), None),
            CorePuzzle::Cube3 { .. } => (cube3::SOLVE.operation(), None),
            CorePuzzle::Compiled(engine) => (compiled::SOLVE, Tips::new(engine.space())),
        };
        Self {
            clk_i: Signal::default(),
            rst_i: Signal::default(),
            state_i: Bus::new(puzzle.state_bits()),
            max_length_i: Signal::default(),
            max_nodes_i: Signal::default(),
            state_valid_i: Signal::default(),
            state_ready_o: Signal::default(),
            move_o: Bus::new(puzzle.code_bits()),
            last_o: Signal::default(),
            result_o: Signal::default(),
            move_valid_o: Signal::default(),
            move_ready_i: Signal::default(),
            flash_cs_o: pin(),
            flash_clock_o: pin(),
            flash_data_o: pin(),
            flash_data_i: Vec::from_iter(in_spram.map(|_| Signal::default())),
            request: Request::new(puzzle),
            engine: Socket::new(engine.build(board, &[])),
            decoder: Socket::new(decoder(puzzle)),
            tips: Vec::from_iter(tips),
            flash_reader: Vec::from_iter(reader),
            step: Reg::default(),
            timer: Reg::new((WAKE_CYCLES - 1).to_bits()),
            awake: Reg::default(),
            cancelled: Reg::default(),
            searching: Reg::default(),
            lacks_tables: Reg::default(),
            taking: Reg::default(),
            max_length: Reg::default(),
            waited: Signal::default(),
            serving: Signal::default(),
            offering: Signal::default(),
            takes_byte: Signal::default(),
            verdict: Signal::default(),
            tip_code: Signal::default(),
            code: Signal::default(),
            loads_first: Const::new(matches!(puzzle, CorePuzzle::Cube2)),
            load_operation: constant(cube2::LOAD.operation()),
            search_operation: constant(search_operation),
            pause: constant(PAUSE_CYCLES),
        }
    }
}

impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clk_i, step, timer, awake, cancelled, searching, taking, max_length);
        dff_setup!(self, clk_i, lacks_tables);
        self.request.clock.next = self.clk_i.val();
        self.engine.clock.next = self.clk_i.val();
        self.decoder.clock.next = self.clk_i.val();
        self.waited.next = !self.timer.q.val().any();
        if !self.waited.val() {
            self.timer.d.next = self.timer.q.val() - 1;
        }
        self.awake.d.next = self.awake.q.val() || self.waited.val();
        self.cancelled.d.next = self.cancelled.q.val() || self.rst_i.val();
        self.serving.next = self.step.q.val() == Step::Serve;

        // The ports
        self.tip_code.next = 0.into();
        for i in 0..self.tips.len() {
            self.tip_code.next = self.tips[i].code.val();
        }
        self.offering.next = self.decoder.port.valid.val()
            && (self.serving.val() || (self.step.q.val() == Step::Moves));
        self.code.next = 0.into();
        if self.offering.val() {
            self.code.next = self.decoder.port.code.val();
        } else if self.step.q.val() == Step::TipMoves {
            self.code.next = self.tip_code.val();
        }
        self.state_ready_o.next =
            (self.step.q.val() == Step::Idle) && self.awake.q.val() && !self.rst_i.val();
        self.move_o.next = self.code.val().index().into();
        self.last_o.next = self.step.q.val() == Step::Last;
        self.verdict.next = self.decoder.port.verdict.val();
        if self.lacks_tables.q.val() {
            self.verdict.next = Verdict::GaveUp;
        }
        self.result_o.next = self.verdict.val().into();
        self.move_valid_o.next = (self.code.val().any() || self.last_o.val())
            && !self.cancelled.q.val()
            && !self.rst_i.val();

        // The request
        self.request.load.next = self.step.q.val() == Step::Idle;
        self.request.state.next = self.state_i.val();
        self.request.max_length.next = self.max_length_i.val();
        self.request.max_nodes.next = self.max_nodes_i.val();
        self.request.take.next =
            self.serving.val() && self.request.valid.val() && self.engine.port.rx_take.val();
        self.engine.port.awake.next = self.awake.q.val();
        self.engine.port.start.next = self.step.q.val() == Step::Start;
        self.engine.port.operation.next = self.search_operation.val();
        if self.loads_first.val() && !self.searching.q.val() {
            self.engine.port.operation.next = self.load_operation.val();
        }
        self.engine.port.repeat.next = false;
        self.engine.port.abandon.next = self.serving.val() && self.cancelled.q.val();
        self.engine.port.length.next = self.request.length.val();
        self.engine.port.rx_data.next = self.request.data.val();
        self.engine.port.rx_valid.next = self.serving.val() && self.request.valid.val();
        self.engine.port.rx_done.next = self.request.done.val();

        // The reply
        self.takes_byte.next = self.serving.val()
            && self.waited.val()
            && self.engine.port.tx_valid.val()
            && (self.decoder.port.room.val() || self.cancelled.q.val());
        self.taking.d.next = self.takes_byte.val();
        if self.takes_byte.val() {
            self.timer.d.next = self.pause.val();
        }
        self.engine.port.tx_take.next = self.taking.q.val();
        self.decoder.port.clear.next = self.step.q.val() == Step::Prepare;
        self.decoder.port.max_length.next = self.max_length.q.val();
        self.decoder.port.data.next = self.engine.port.tx_data.val();
        self.decoder.port.push.next = self.taking.q.val();
        self.decoder.port.complete.next = self.step.q.val() == Step::Moves;
        self.decoder.port.take.next = self.offering.val() && self.move_ready_i.val();
        for i in 0..self.tips.len() {
            self.tips[i].clock.next = self.clk_i.val();
            self.tips[i].load.next = self.step.q.val() == Step::Idle;
            self.tips[i].state.next = self.state_i.val();
            self.tips[i].made.next = 0.into();
            if self.move_ready_i.val() {
                self.tips[i].made.next = self.code.val();
            }
        }

        self.engine.port.flash_bit.next = false;
        self.engine.port.flash_valid.next = false;
        for i in 0..self.flash_reader.len() {
            self.flash_reader[i].clock.next = self.clk_i.val();
            self.flash_reader[i].awake.next = self.awake.q.val();
            self.flash_reader[i].wanted.next = self.engine.port.flash_wanted.val();
            self.flash_reader[i].from_flash.next = self.flash_data_i[i].val();
            self.flash_cs_o[i].next = self.flash_reader[i].chip_select.val();
            self.flash_clock_o[i].next = self.flash_reader[i].serial_clock.val();
            self.flash_data_o[i].next = self.flash_reader[i].to_flash.val();
            self.engine.port.flash_bit.next = self.flash_reader[i].data.val();
            self.engine.port.flash_valid.next = self.flash_reader[i].valid.val();
        }

        match self.step.q.val() {
            Step::Idle => {
                self.cancelled.d.next = false;
                self.lacks_tables.d.next = false;
                self.searching.d.next = !self.loads_first.val();
                self.max_length.d.next = self.max_length_i.val();
                if self.state_valid_i.val() && self.state_ready_o.val() {
                    self.timer.d.next = self.pause.val();
                    self.step.d.next = Step::Prepare;
                }
            }
            Step::Prepare => {
                if self.waited.val() {
                    self.step.d.next = Step::Start;
                }
            }
            Step::Start => self.step.d.next = Step::Serve,
            // An engine that is busy with its tables refuses before it takes a byte, so ask again.
            Step::Serve => {
                if self.engine.port.finished.val() {
                    self.timer.d.next = self.pause.val();
                    self.searching.d.next = true;
                    self.step.d.next = Step::Prepare;
                    if self.searching.q.val() && (self.engine.port.status.val() == Status::Done) {
                        self.step.d.next = Step::Moves;
                    } else if self.engine.port.status.val() == Status::NoTables {
                        self.lacks_tables.d.next = true;
                        self.step.d.next = Step::Last;
                    }
                }
            }
            Step::Moves => {
                if self.decoder.port.done.val() {
                    self.step.d.next = Step::Last;
                    if self.decoder.port.verdict.val() == Verdict::Solved {
                        self.step.d.next = Step::TipMoves;
                    }
                }
            }
            Step::TipMoves => {
                if !self.tip_code.val().any() {
                    self.step.d.next = Step::Last;
                }
            }
            _ => {
                if self.move_ready_i.val() {
                    self.step.d.next = Step::Idle;
                }
            }
        }
        // An engine has no reset, so a request that has started must first be abandoned.
        if self.cancelled.q.val()
            && !self.serving.val()
            && (self.step.q.val() != Step::Start)
            && (self.step.q.val() != Step::Idle)
        {
            self.step.d.next = Step::Idle;
        }
    }
}
