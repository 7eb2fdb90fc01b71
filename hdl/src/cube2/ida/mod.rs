//! IDA*, for chips without SPRAM. `docs/internals/ida.md` explains it.
//!
//! ```text
//! corners -> SearchCube -> Estimator -> Walker -> Packer -> answer
//!               ^                         |
//!               +------ turn, tilt -------+
//! ```

mod estimator;
mod packer;
mod search_cube;
pub mod walker;

use super::search::SearchPort;
use crate::board::{Board, Fpga};
use crate::prelude::*;
use crate::protocol::cube2::{IMPOSSIBLE, NOT_FOUND};
use {estimator::Estimator, packer::Packer, search_cube::SearchCube, walker::Walker};

pub(super) fn search(board: &Board) -> Box<dyn Engine<SearchPort>> {
    Box::new(IdaSearch {
        search_cube: SearchCube::new(),
        estimator: Estimator::new(board.fpga != Fpga::Hx1k),
        walker: Walker::new(),
        packer: Packer::new(),
        impossible: constant(IMPOSSIBLE),
        not_found: constant(NOT_FOUND),
        ..Default::default()
    })
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Stage {
    Load,
    Search,
    /// These two stages alternate, to wind the walker back to the solution's first turn.
    Fetch,
    Rewind,
    Spell,
    Refuse,
    GiveUp,
    Close,
}

#[derive(LogicBlock, Default)]
struct IdaSearch {
    pub clock: Signal<In, Clock>,
    pub port: SearchPort,

    search_cube: SearchCube,
    estimator: Estimator,
    walker: Walker,
    packer: Packer,
    stage: Reg<Stage>,
    impossible: Const<Bits<5>>,
    not_found: Const<Bits<5>>,
}

engine!(IdaSearch, SearchPort);

impl Logic for IdaSearch {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, stage);
        clock!(self, clock, search_cube, estimator, walker, packer);
        self.search_cube.push.next = self.port.push.val();
        self.search_cube.corner.next = self.port.corner.val();
        self.search_cube.turn.next = self.walker.turn.val();
        self.search_cube.tilt.next = self.walker.tilt.val();
        self.estimator.pieces.next = self.search_cube.pieces.val();
        self.estimator.twists.next = self.search_cube.twists.val();
        self.walker.solved.next = self.search_cube.solved.val();
        self.walker.level.next = self.estimator.level.val();

        self.walker.give_up.next = self.port.hurry.val();
        self.walker.start.next = false;
        self.walker.earlier.next = false;
        self.walker.later.next = false;
        self.packer.digit.next = self.walker.digit.val();
        self.packer.append.next = false;
        self.packer.close.next = false;
        match self.stage.q.val() {
            Stage::Load => {
                if self.port.submit.val() {
                    if self.port.impossible.val() {
                        self.stage.d.next = Stage::Refuse;
                    } else if self.search_cube.solved.val() {
                        self.stage.d.next = Stage::Close;
                    } else {
                        self.walker.start.next = true;
                        self.stage.d.next = Stage::Search;
                    }
                }
            }
            Stage::Search => {
                if self.walker.found.val() {
                    self.stage.d.next = Stage::Fetch;
                } else if self.walker.exhausted.val() {
                    self.stage.d.next = Stage::GiveUp;
                }
            }
            Stage::Fetch => self.stage.d.next = Stage::Rewind,
            Stage::Rewind => {
                self.stage.d.next = Stage::Spell;
                if !self.walker.is_first.val() {
                    self.walker.earlier.next = true;
                    self.stage.d.next = Stage::Fetch;
                }
            }
            Stage::Spell => {
                self.packer.append.next = true;
                self.walker.later.next = self.packer.ready.val();
                if self.packer.ready.val() && self.walker.is_last.val() {
                    self.stage.d.next = Stage::Close;
                }
            }
            Stage::Close => {
                self.packer.close.next = true;
                if self.packer.ready.val() {
                    self.stage.d.next = Stage::Load;
                }
            }
            _ => {
                self.packer.append.next = true;
                self.packer.digit.next = self.not_found.val();
                if self.stage.q.val() == Stage::Refuse {
                    self.packer.digit.next = self.impossible.val();
                }
                if self.packer.ready.val() {
                    self.stage.d.next = Stage::Close;
                }
            }
        }

        self.packer.take.next = self.port.answer_take.val();
        self.port.answer.next = self.packer.data.val();
        self.port.answer_valid.next = self.packer.valid.val();

        // The tables come with the bitstream, so there is nothing to wait for.
        self.port.ready.next = true;
        self.port.progress.next = 0.into();
        self.port.steps.next = 0.into();
        self.port.accepting.next = self.stage.q.val() == Stage::Load;
        self.port.idle.next = self.port.accepting.val() && !self.packer.sending.val();
        self.port.working.next = (self.stage.q.val() == Stage::Search)
            || (!self.port.accepting.val() && !self.packer.sending.val());
    }
}
