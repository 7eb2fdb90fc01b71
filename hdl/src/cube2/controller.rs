//! Carries out the cube's requests.

use super::{feeder::Feeder, search::SearchPort, shifter::StickerShifter};
use crate::board::Fpga;
use crate::prelude::*;
use crate::protocol::cube2::{LOAD, MOVABLE_STICKERS, RESET, SOLVE, SOLVE_REGISTER, TURN};
use crate::socket::Socket;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Serving {
    Nothing,
    Turns,
    Stickers,
    Report,
    Register,
    Cubes,
    Progress,
    Finish,
}

#[derive(LogicBlock)]
pub struct Controller {
    pub clock: Signal<In, Clock>,
    pub port: EnginePort,

    shifter: StickerShifter,
    feeder: Feeder,
    search: Socket<SearchPort>,
    state: Reg<Serving>,
    /// The request at the port, decoded ahead of `start`.
    asked: Reg<Serving>,
    outcome: Reg<Status>,
    sent: Reg<Bits<5>>,
    drained: Reg<Bit>,
    solved: Reg<Bit>,
    solve_code: Const<Bits<4>>,
    solve_register_code: Const<Bits<4>>,
    turn_code: Const<Bits<4>>,
    load_code: Const<Bits<4>>,
    reset_code: Const<Bits<4>>,
    stickers: Const<Bits<8>>,
}

impl Controller {
    pub fn new(fpga: Fpga, search: Box<dyn Engine<SearchPort>>) -> Self {
        Self {
            clock: Signal::default(),
            port: EnginePort::default(),
            shifter: StickerShifter::new(fpga),
            feeder: Feeder::new(fpga),
            search: Socket::new(search),
            state: Reg::default(),
            asked: Reg::default(),
            outcome: Reg::default(),
            sent: Reg::default(),
            drained: Reg::default(),
            solved: Reg::default(),
            solve_code: constant(SOLVE.operation()),
            solve_register_code: constant(SOLVE_REGISTER.operation()),
            turn_code: constant(TURN.operation()),
            load_code: constant(LOAD.operation()),
            reset_code: constant(RESET.operation()),
            stickers: constant(MOVABLE_STICKERS),
        }
    }
}

engine!(Controller);

impl Logic for Controller {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, asked, outcome, sent, drained, solved);
        clock!(self, clock, shifter, feeder, search);

        self.search.port.awake.next = self.port.awake.val();
        self.search.port.corner.next = self.feeder.corner.val();
        self.search.port.push.next = self.feeder.push.val();
        self.search.port.submit.next = self.feeder.submit.val();
        self.search.port.impossible.next = self.feeder.impossible.val();
        self.search.port.hurry.next = self.port.abandon.val();
        self.search.port.answer_take.next = false;
        self.feeder.accepting.next = self.search.port.accepting.val();
        self.feeder.data.next = self.port.rx_data.val();
        self.feeder.valid.next = (self.state.q.val() == Serving::Cubes) && self.port.rx_valid.val();
        self.feeder.from_register.next = self.state.q.val() == Serving::Register;
        self.feeder.front.next = self.shifter.front.val();
        self.shifter.reset.next = false;
        self.shifter.command.next = 0.into();
        self.shifter.step.next = self.feeder.step.val();
        self.shifter.replace.next = self.state.q.val() == Serving::Stickers;
        self.shifter.replacement.next = bit_cast::<3, 8>(self.port.rx_data.val());

        self.solved.d.next = self.shifter.done.val();
        self.drained.d.next = false;
        self.port.flash_wanted.next = false;
        self.port.solved.next = self.solved.q.val();
        self.port.working.next = self.search.port.working.val();
        self.port.finished.next = self.state.q.val() == Serving::Finish;
        self.port.status.next = self.outcome.q.val();
        self.port.rx_take.next = self.feeder.take.val();
        self.port.tx_valid.next = false;
        self.port.tx_data.next = self.search.port.answer.val();
        if self.port.tx_take.val() {
            self.sent.d.next = self.sent.q.val() + 1;
        }

        match self.state.q.val() {
            Serving::Nothing => {
                self.sent.d.next = 0.into();
                self.asked.d.next = Serving::Finish;
                if self.port.operation.val() == self.turn_code.val() {
                    self.asked.d.next = Serving::Turns;
                } else if self.port.operation.val() == self.solve_code.val() {
                    if !(self.port.length.val() & 3).any() {
                        self.asked.d.next = Serving::Cubes;
                    }
                } else if self.port.operation.val() == self.load_code.val() {
                    if self.port.length.val() == self.stickers.val() {
                        self.asked.d.next = Serving::Stickers;
                    }
                } else if self.port.rx_done.val() {
                    if self.port.operation.val() == self.reset_code.val() {
                        self.asked.d.next = Serving::Report;
                    } else if self.port.operation.val() == self.solve_register_code.val() {
                        self.asked.d.next = Serving::Register;
                    }
                }

                self.outcome.d.next = Status::Done;
                if self.port.start.val() {
                    self.state.d.next = self.asked.q.val();
                    self.shifter.reset.next =
                        (self.asked.q.val() == Serving::Report) && !self.port.repeat.val();
                    if self.asked.q.val() == Serving::Finish {
                        self.outcome.d.next = Status::BadPayload;
                        if self.port.operation.val() > self.reset_code.val() {
                            self.outcome.d.next = Status::NoOperation;
                        }
                    } else if !self.search.port.ready.val()
                        && ((self.asked.q.val() == Serving::Cubes)
                            || (self.asked.q.val() == Serving::Register))
                    {
                        self.outcome.d.next = Status::Busy;
                        self.state.d.next = Serving::Progress;
                    }
                }
            }
            Serving::Turns => {
                self.port.rx_take.next = !self.shifter.busy.val();
                if self.port.rx_valid.val() && !self.port.repeat.val() {
                    self.shifter.command.next = bit_cast::<4, 8>(self.port.rx_data.val());
                }
                if self.port.rx_done.val() && !self.shifter.busy.val() {
                    self.state.d.next = Serving::Report;
                }
            }
            Serving::Stickers => {
                self.port.rx_take.next = true;
                self.shifter.step.next = self.port.rx_valid.val() && !self.port.repeat.val();
                if self.port.rx_done.val() {
                    self.state.d.next = Serving::Report;
                }
            }
            Serving::Report => {
                self.port.tx_valid.next = true;
                if bit_cast::<8, 5>(self.sent.q.val()) == self.stickers.val() {
                    self.port.tx_data.next = bit_cast::<8, 1>(self.solved.q.val().into());
                    if self.port.tx_take.val() {
                        self.state.d.next = Serving::Finish;
                    }
                } else {
                    self.port.tx_data.next = bit_cast::<8, 9>(self.shifter.front.val() & 7);
                    self.shifter.step.next = self.port.tx_take.val();
                }
            }
            Serving::Register => {
                if self.feeder.submit.val() {
                    self.state.d.next = Serving::Cubes;
                }
            }
            Serving::Cubes => {
                // Abandoned cubes still pass through, so that every block ends up idle.
                self.port.tx_valid.next =
                    self.search.port.answer_valid.val() && !self.port.abandon.val();
                self.search.port.answer_take.next =
                    self.port.tx_take.val() || self.port.abandon.val();
                self.drained.d.next = self.port.rx_done.val()
                    && self.feeder.idle.val()
                    && self.search.port.idle.val();
                if self.drained.q.val() {
                    self.state.d.next = Serving::Finish;
                }
            }
            Serving::Progress => {
                self.port.tx_valid.next = true;
                self.port.tx_data.next = bit_cast::<8, 4>(self.search.port.progress.val());
                if self.sent.q.val().get_bit(0) {
                    self.port.tx_data.next = bit_cast::<8, 4>(self.search.port.steps.val());
                    if self.port.tx_take.val() {
                        self.state.d.next = Serving::Finish;
                    }
                }
            }
            Serving::Finish => self.state.d.next = Serving::Nothing,
        }
    }
}
