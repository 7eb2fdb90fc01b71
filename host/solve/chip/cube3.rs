//! The whole 3x3x3, as the chip's two-phase engine answers.

use std::sync::LazyLock;

use itertools::Itertools;
use permafrost_hdl::cube3::packing;
use permafrost_hdl::protocol::cube3 as wire;
use permafrost_puzzles::cube3::reference::{
    Ending, LONGEST, LONGEST_SECOND_PHASE, Outcome, Request,
};
use permafrost_puzzles::message::none_so_short;
use permafrost_puzzles::search::chip::{Packing, Word};

use super::{OUTGROWN, layout::Layout};
use crate::engines::cube3 as engine;
use crate::solve::strategy::TwoPhase;
use crate::solve::{Answer, Metric, Options, Search, Start};
use crate::solver::{ComputedBy, Deliver};
use crate::{Chip, Error, State, Watch};

/// What the chip is asked for, unless the options say.
pub const USUAL_LENGTH: u8 = 21;
/// Roughly what that takes, for a random cube.
pub const USUAL_CYCLES: u64 = 400_000;

const EVERY_FACE: &str = "the 3x3x3's engine turns all six faces";

impl Search {
    pub(super) fn on_cube3(
        &self,
        two_phase: &TwoPhase,
        chip: &mut Chip,
        starts: &[Start],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        for start in starts {
            match two_phase.ask(chip, start, false) {
                Ok(Some((answer, by))) => deliver(Ok(answer), by)?,
                Ok(None) => {
                    watch.notice(OUTGROWN);
                    deliver(self.answer(start, watch), ComputedBy::Cpu)?;
                }
                Err(refusal @ (Error::NoSolution(_) | Error::BadInput(_))) => {
                    deliver(Err(refusal), ComputedBy::Cpu)?;
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }
}

impl TwoPhase {
    /// Refuses moves for which no image can be built.
    pub(super) fn check_design(&self) -> Result<(), Error> {
        match self.unused {
            None => Ok(()),
            Some(_) => {
                Err(Error::bad_input(format!("{EVERY_FACE}; name all six, or at most four")))
            }
        }
    }

    /// Why the engine cannot answer.
    pub(super) fn unsupported(&self) -> Option<&'static str> {
        let &Options {
            metric,
            auf,
            optimal,
            solutions,
            search_time,
            // The engine keeps these.
            to: _,
            max_length: _,
            time_limit: _,
            // `keeps_options` speaks for these, or they are the host's alone.
            moves: _,
            goal: _,
            colour: _,
            prices: _,
            slack: _,
            memory: _,
            form: _,
            order: _,
        } = &self.problem.options;
        let lacks = [
            (!self.keeps_options(), "no engine does this search"),
            (optimal, "the engine proves few of its answers shortest"),
            (self.unused.is_some(), EVERY_FACE),
            (auf, "the engine has no free turns"),
            (metric != Metric::HalfTurns, "the engine counts each face turn as one move"),
            (solutions.is_some(), "the engine finds one solution"),
            (search_time.is_some(), "the engine stops at its first short answer"),
        ];
        lacks.into_iter().find_map(|(applies, lack)| applies.then_some(lack))
    }

    /// The chip's answer for `start`, which with `is_held` is in its register. `None` leaves it to
    /// the CPU.
    pub(super) fn ask(
        &self,
        chip: &mut Chip,
        start: &Start,
        is_held: bool,
    ) -> Result<Option<(Answer, ComputedBy)>, Error> {
        let (cube, request) = (self.cube(start)?, self.request(chip.identity().clock_hz));
        let options = &self.problem.options;
        let in_register = is_held && options.to.is_none();
        let (solution, cycles) = engine::search(chip, &cube, in_register, request)?;
        // Any solution as short as the longest phase 2 is among those that the lanes try.
        let none_up_to = |length: usize| {
            solution.ending == Ending::Exhausted && length <= LONGEST_SECOND_PHASE.into()
        };
        match &solution {
            Outcome { solution: Some(turns), .. } => {
                let is_optimal = turns.len().checked_sub(1).is_none_or(none_up_to);
                let answer = Answer::new(turns.iter().join(" "), turns.len(), is_optimal);
                let answer = self.problem.replayed(start, answer, Error::WrongAnswer)?;
                Ok(Some((answer, ComputedBy::Chip { cycles })))
            }
            _ if none_up_to(request.longest.into()) => {
                Err(Error::no_solution(none_so_short(request.longest.into())))
            }
            Outcome { ending: Ending::Spent, .. } if options.time_limit.is_some() => {
                let most = options.max_length.map(|most| format!(" of at most {most} moves"));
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
        let options = &self.problem.options;
        let most = options.max_length.map(|most| most.min(LONGEST.into()) as u8);
        let budget = match (options.time_limit, most) {
            (Some(time), _) => (time.as_secs_f64() * f64::from(clock_hz)) as u64,
            (None, Some(_)) => wire::MAX_BUDGET,
            (None, None) => clock_hz.into(),
        };
        Request { wanted: most.unwrap_or(USUAL_LENGTH), longest: most.unwrap_or(LONGEST), budget }
    }
}

impl Layout for TwoPhase {
    fn packing(&self) -> &Packing {
        static PACKING: LazyLock<Packing> = LazyLock::new(packing);
        &PACKING
    }

    fn word(&self, state: &State) -> Result<Word, Error> {
        let cube = self.problem.puzzle.0.cubies(state)?.into();
        Ok(Word::from_bytes(&wire::encode_cube(&cube).to_le_bytes()))
    }

    fn state(&self, word: Word) -> Option<State> {
        let cube = wire::decode_cube(word.low().to_le_bytes().first_chunk()?);
        cube.flaw().is_none().then(|| self.problem.puzzle.0.with_cubies(&cube.into()))
    }
}
