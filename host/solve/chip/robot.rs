//! A robot's plan from a chip: the chip lists solutions, and the CPU ranks them.

use std::time::Duration;

use permafrost_hdl::protocol::cube3::MAX_BUDGET;
use permafrost_puzzles::robot::Ranking;

use super::{OUTGROWN, cube3::usual_length};
use crate::engines::cube3::{self as engine, ChipSearch, Job, Stream};
use crate::solve::strategy::Planning;
use crate::solve::{Answer, Start};
use crate::solver::ComputedBy;
use crate::{Chip, Error, Stopped};

/// The chip's time for a first solution, however short the search time.
const FIRST_SOLUTION: Duration = Duration::from_secs(1);

impl Planning {
    /// The chip's plan for `start`. `None` leaves it to the CPU.
    pub(super) fn ask(
        &self,
        chip: &mut Chip,
        start: &Start,
    ) -> Result<Option<(Answer, ComputedBy)>, Error> {
        let Some(two_phase) = self.two_phase() else { return Ok(None) };
        let (metric, left_out, watch) = (self.chip_metric, two_phase.unused, chip.watch().clone());
        engine::id(metric).number_on(chip.identity())?;
        if !engine::is_current(chip)? && left_out.is_some() {
            watch.notice("the board's image cannot leave out a face, so this runs on the CPU");
            return Ok(None);
        }
        let clock_hz = f64::from(chip.identity().clock_hz);
        let limit = self.search.options().time_limit.unwrap_or(Duration::MAX);
        let nodes =
            |time: Duration| ((time.min(limit).as_secs_f64() * clock_hz) as u64).min(MAX_BUDGET);

        let job = Job { cube: two_phase.cube(start)?, metric, left_out, in_register: false };
        let search = ChipSearch::new(chip, job)?;
        let mut stream = Stream::new(
            search,
            usual_length(metric, left_out.is_some()) + 1,
            nodes(FIRST_SOLUTION),
        );
        let mut ranking = Ranking::new(&self.planner);
        let mut time = FIRST_SOLUTION;
        let incomplete = loop {
            match stream.next_solution() {
                Ok(Some(turns)) => {
                    ranking.offer(&turns);
                    if turns.is_empty() {
                        break false;
                    }
                }
                Ok(None) => break limit < time && stream.search.nodes >= stream.budget,
                Err(Error::Stopped(Stopped::Cancelled)) if ranking.time().is_some() => break true,
                Err(error) => return Err(error),
            }
            time = self.search_time.unwrap_or_else(|| ranking.worthwhile());
            stream.budget = nodes(time);
        };
        let cycles = stream.search.cycles;
        match ranking.time() {
            Some(_) => {
                let mut answer = self.answer(start, &mut ranking, Error::WrongAnswer)?;
                answer.incomplete = incomplete;
                Ok(Some((answer, ComputedBy::Chip { cycles })))
            }
            None if limit <= FIRST_SOLUTION => {
                Err(Error::no_solution("no solution was found within the time limit"))
            }
            None => {
                watch.notice(OUTGROWN);
                Ok(None)
            }
        }
    }
}
