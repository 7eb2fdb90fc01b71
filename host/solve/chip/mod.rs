//! The ways in which a chip answers, and what a [`Solver`](crate::Solver) needs to choose.

mod compiled;
mod cube2;
pub mod cube3;
mod layout;
mod register;
mod robot;

use std::sync::Arc;

pub use compiled::Compilation;
use permafrost_hdl::board::{Board, Fpga};
use permafrost_hdl::engine::EngineSpec;
use permafrost_hdl::protocol::{EngineKind, Identity};

use super::strategy::{Strategy, Table, TwoPhase};
use super::{Answer, Metric, Search, Start};
use crate::engines::{self, EngineId};
use crate::solver::{Compute, Deliver, QUICK_ANSWER, Question};
use crate::{Chip, Design, Error, Message, Settings, Watch};

const OUTGROWN: &str = "a search outgrew the engine, so it runs on the CPU";

/// The engine that an image for this puzzle holds.
pub(super) enum Engine<'a> {
    /// With the table, if that takes the question.
    Cube2(Option<&'a Table>),
    Cube3(&'a TwoPhase),
    Compiled,
}

impl Search {
    /// The image whose engine answers this question, to build or to flash.
    pub fn design(&self, settings: &Settings) -> Result<Design, Error> {
        if self.options().metric == Metric::QuarterTurns {
            let cause = Message::from("no engine counts quarter turns");
            return Err(Error::BadInput(cause.remedy("metric", "htm")));
        }
        self.compiled()?;
        settings.design_for(self)
    }

    /// The testbenches' name for the engine, if it is written for this puzzle and not compiled.
    pub fn own_engine(&self) -> Option<&'static str> {
        match self.chip_engine() {
            Engine::Cube2(_) => Some("cube"),
            Engine::Cube3(_) => Some("twophase"),
            Engine::Compiled => None,
        }
    }

    /// Whether the two phases answer, whose solutions are short but seldom the shortest.
    #[cfg(feature = "toolchain")]
    pub(crate) fn is_two_phase(&self) -> bool {
        matches!(self.chip_engine(), Engine::Cube3(_))
    }

    /// It depends only on what `flash` is told: the puzzle, moves, goal and metric. Any other
    /// option that the engine lacks sends the question to the CPU.
    pub(super) fn chip_engine(&self) -> Engine<'_> {
        let is_cube2 = self.puzzle().cube_size() == Some(2)
            && (self.options().moves.is_none() || self.keeps_to_cube_engine);
        match (&*self.strategy, &self.two_phase) {
            (Strategy::Table(table), _) if is_cube2 => Engine::Cube2(Some(table)),
            _ if is_cube2 => Engine::Cube2(None),
            (_, Some(two_phase)) if !two_phase.has_other_moves && self.options().goal.is_none() => {
                Engine::Cube3(two_phase)
            }
            _ => Engine::Compiled,
        }
    }
}

impl Question for Search {
    type Puzzle = Start;
    type Solution = Answer;
}

impl Compute<Start, Answer> for Search {
    fn engine(&self) -> EngineId {
        let cube2 = EngineKind::Cube.into();
        match self.chip_engine() {
            Engine::Cube2(_) => cube2,
            Engine::Cube3(two_phase) => engines::cube3::id(two_phase.chip_metric()),
            Engine::Compiled => self.compiled().map_or(cube2, |made| made.id()),
        }
    }

    fn engine_spec(&self, board: &Board, watch: &Watch) -> Result<Arc<dyn EngineSpec>, Error> {
        match self.chip_engine() {
            Engine::Cube2(_) => Ok(EngineKind::Cube.spec()),
            Engine::Cube3(two_phase) => engines::cube3::spec(two_phase.chip_metric(), board, watch),
            Engine::Compiled => self.compiled()?.spec(board, watch),
        }
    }

    #[inline]
    fn screen(&mut self, start: &Start) -> Result<(), Error> {
        match &*self.strategy {
            Strategy::Table(table) => table.screen(start),
            _ => Ok(self.puzzle().0.owns(&start.state(self.puzzle()))?),
        }
    }

    fn unsupported(&self, start: &Start, chip: Option<&Identity>) -> Option<String> {
        match self.chip_engine() {
            _ if matches!(&*self.strategy, Strategy::Robot(it) if it.two_phase().is_none()) => {
                Some("no engine lists these solutions for a robot".into())
            }
            Engine::Cube2(Some(table)) if table.is_usual => None,
            Engine::Cube2(_) => Some("no engine does this search".into()),
            Engine::Cube3(two_phase) => two_phase.unsupported(chip).map(String::from),
            Engine::Compiled => self.compiled_unsupported(&start.state(self.puzzle())),
        }
    }

    fn cycles(&self, _: &Start, fpga: Fpga) -> u64 {
        match self.chip_engine() {
            Engine::Cube2(_) => cube2::cycles(self.options(), fpga),
            Engine::Cube3(_) => cube3::USUAL_CYCLES,
            Engine::Compiled => self.rough_cycles().max(QUICK_ANSWER),
        }
    }

    fn on_chip(
        &mut self,
        chip: &mut Chip,
        starts: &[Start],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        match self.chip_engine() {
            Engine::Cube2(Some(table)) => self.on_cube2(table, chip, starts, watch, deliver),
            Engine::Cube2(None) => self.answer_all(starts, watch, deliver),
            Engine::Cube3(two_phase) => self.on_cube3(two_phase, chip, starts, watch, deliver),
            Engine::Compiled => self.on_compiled(chip, starts, watch, deliver),
        }
    }

    fn on_cpu(
        &mut self,
        starts: &[Start],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        self.answer_all(starts, watch, deliver)
    }
}
