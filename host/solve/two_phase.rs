//! The whole 3x3x3, as the chip's two-phase engine answers.

use std::sync::LazyLock;

use itertools::Itertools;
use permafrost_hdl::cube3::packing;
use permafrost_hdl::protocol::cube3 as wire;
use permafrost_puzzles::cube3::reference::{
    Ending, LONGEST, LONGEST_SECOND_PHASE, Outcome, Request,
};
use permafrost_puzzles::message::none_so_short;
use permafrost_puzzles::model::Metric;
use permafrost_puzzles::search::chip::{Packing, Word};
use permafrost_puzzles::solve::Answer;

use super::layout::Layout;
use super::rubik::Rubik;
use crate::engines::cube3;
use crate::solver::{ComputedBy, Deliver};
use crate::{Chip, Error, State, Watch};

/// What the chip is asked for, unless the options say.
pub const USUAL_LENGTH: u8 = 21;
/// Roughly what that takes, for a random cube.
pub const USUAL_CYCLES: u64 = 400_000;

pub const EVERY_FACE: &str = "the 3x3x3's engine turns all six faces";

impl Rubik {
    /// Why the engine cannot answer.
    pub fn obstacle(&self) -> Option<&'static str> {
        match self.options.metric {
            _ if self.options.optimal => Some("the engine proves few of its answers shortest"),
            _ if !self.turns_every_face() => Some(EVERY_FACE),
            _ if self.options.auf => Some("the engine has no free turns"),
            Metric::QuarterTurns => Some("the engine counts a half turn as one move"),
            _ => None,
        }
    }

    pub fn on_chip(
        &self,
        chip: &mut Chip,
        states: &[State],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        for state in states {
            match self.ask(chip, state, false) {
                Ok(Some((answer, by))) => deliver(Ok(answer), by)?,
                Ok(None) => {
                    watch.notice("a search outgrew the engine, so it runs on the CPU");
                    deliver(self.solve(state, watch), ComputedBy::Cpu)?;
                }
                Err(refusal @ (Error::NoSolution(_) | Error::BadInput(_))) => {
                    deliver(Err(refusal), ComputedBy::Cpu)?;
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }

    /// The chip's answer for `state`, which with `is_held` is in its register. `None` leaves it to
    /// the CPU.
    pub fn ask(
        &self,
        chip: &mut Chip,
        state: &State,
        is_held: bool,
    ) -> Result<Option<(Answer, ComputedBy)>, Error> {
        let (cube, request) = (self.cube(state)?, self.request(chip.identity().clock_hz));
        let in_register = is_held && self.options.to.is_none();
        let (solution, cycles) = cube3::search(chip, &cube, in_register, request)?;
        // Any solution as short as the longest phase 2 is among those that the lanes try.
        let none_up_to = |length: usize| {
            solution.ending == Ending::Exhausted && length <= LONGEST_SECOND_PHASE.into()
        };
        match &solution {
            Outcome { solution: Some(turns), .. } => {
                let is_optimal = turns.len().checked_sub(1).is_none_or(none_up_to);
                let answer = Answer::new(turns.iter().join(" "), turns.len(), is_optimal);
                Ok(Some((answer, ComputedBy::Chip { cycles })))
            }
            _ if none_up_to(request.longest.into()) => {
                Err(Error::no_solution(none_so_short(request.longest.into())))
            }
            Outcome { ending: Ending::Spent, .. } if self.options.time_limit.is_some() => {
                let most = self.options.max_length.map(|most| format!(" of at most {most} moves"));
                let most = most.unwrap_or_default();
                Err(Error::no_solution(format!(
                    "no solution{most} was found within the time limit"
                )))
            }
            _ => Ok(None),
        }
    }

    /// The chip visits a node a clock, so a time is a budget.
    fn request(&self, clock_hz: u32) -> Request {
        let most = self.options.max_length.map(|most| most.min(LONGEST.into()) as u8);
        let budget = match (self.options.time_limit, most) {
            (Some(time), _) => (time.as_secs_f64() * f64::from(clock_hz)) as u64,
            (None, Some(_)) => wire::MAX_BUDGET,
            (None, None) => clock_hz.into(),
        };
        Request { wanted: most.unwrap_or(USUAL_LENGTH), longest: most.unwrap_or(LONGEST), budget }
    }
}

impl Layout for Rubik {
    fn packing(&self) -> &Packing {
        static PACKING: LazyLock<Packing> = LazyLock::new(packing);
        &PACKING
    }

    fn word(&self, state: &State) -> Result<Word, Error> {
        let cube = self.puzzle.0.cubies(state)?.into();
        Ok(Word::from_bytes(&wire::encode_cube(&cube).to_le_bytes()))
    }

    fn state(&self, word: Word) -> Option<State> {
        let cube = wire::decode_cube(word.low().to_le_bytes().first_chunk()?);
        cube.flaw().is_none().then(|| self.puzzle.0.with_cubies(&cube.into()))
    }
}
