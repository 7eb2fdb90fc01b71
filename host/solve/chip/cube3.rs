//! The whole 3x3x3, as the chip's two-phase engine answers.

use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;
use permafrost_hdl::cube3::packing;
use permafrost_hdl::protocol::{Identity, cube3 as wire};
use permafrost_puzzles::cube3::FaceTurn;
use permafrost_puzzles::cube3::reference::{ChipMetric, LONGEST, Request};
use permafrost_puzzles::message::none_so_short;
use permafrost_puzzles::search::chip::{Packing, Word};

use super::{OUTGROWN, layout::Layout};
use crate::engines::cube3::{self as engine, ChipSearch, Job, Stream};
use crate::solve::strategy::{Strategy, TwoPhase};
use crate::solve::{Answer, Metric, Options, Search, Sequence, Start};
use crate::solver::{ComputedBy, Deliver};
use crate::{Chip, Error, State, Watch};

/// What the chip is asked for with all six faces, unless the options say.
pub const USUAL_LENGTH: u8 = 21;
/// Roughly what that takes, for a random cube.
pub const USUAL_CYCLES: u64 = 205_000;

/// The chip's time for one answer, unless the options say, and for each further solution.
const USUAL_TIME: Duration = Duration::from_secs(1);
const TIME_PER_SOLUTION: Duration = Duration::from_millis(100);

/// Five faces need three steps more than six.
pub(super) fn usual_length(metric: ChipMetric, has_five_faces: bool) -> u8 {
    let with_six_faces = match metric {
        ChipMetric::FaceTurns => USUAL_LENGTH,
        ChipMetric::Axial => 17,
    };
    with_six_faces + if has_five_faces { 3 } else { 0 }
}

impl Search {
    /// The chip's answer, or with a robot its plan. `None` leaves it to the CPU.
    pub(super) fn ask_cube3(
        &self,
        two_phase: &TwoPhase,
        chip: &mut Chip,
        start: &Start,
        is_held: bool,
    ) -> Result<Option<(Answer, ComputedBy)>, Error> {
        match &*self.strategy {
            Strategy::Robot(planning) => planning.ask(chip, start),
            _ => two_phase.ask(chip, start, is_held),
        }
    }

    pub(super) fn on_cube3(
        &self,
        two_phase: &TwoPhase,
        chip: &mut Chip,
        starts: &[Start],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        for start in starts {
            match self.ask_cube3(two_phase, chip, start, false) {
                Ok(Some((answer, by))) => deliver(Ok(answer), by)?,
                Ok(None) => deliver(self.answer(start, watch), ComputedBy::Cpu)?,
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
    /// The metric of the image that this question needs.
    pub(crate) fn chip_metric(&self) -> ChipMetric {
        self.problem.options.chip_metric()
    }

    /// Why the engine cannot answer.
    pub(super) fn unsupported(&self, chip: Option<&Identity>) -> Option<&'static str> {
        let holds = |metric| chip.is_some_and(|chip| engine::id(metric).number_on(chip).is_ok());
        let lacks_metric = !holds(self.chip_metric());
        let &Options {
            metric,
            auf,
            optimal,
            // The engine keeps these.
            solutions: _,
            search_time: _,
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
            robot: _,
            form: _,
            order: _,
        } = &self.problem.options;
        let lacks = [
            (!self.keeps_options(), "no engine does this search"),
            (optimal, "the engine proves few of its answers shortest"),
            (auf, "the engine has no free turns"),
            (metric == Metric::QuarterTurns, "the engine counts a half turn as one move"),
            (
                lacks_metric && holds(ChipMetric::FaceTurns),
                "the board was flashed for face turns, not axial steps",
            ),
            (
                lacks_metric && holds(ChipMetric::Axial),
                "the board was flashed for axial steps, not face turns",
            ),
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
        let (options, watch) = (&self.problem.options, chip.watch().clone());
        let (metric, clock_hz) = (self.chip_metric(), chip.identity().clock_hz);
        engine::id(metric).number_on(chip.identity())?;
        let wants_list = options.solutions.is_some_and(|count| count.get() > 1);
        if (self.unused.is_some() || wants_list) && !engine::is_current(chip)? {
            watch.notice("the board's image cannot do this search, so it runs on the CPU");
            return Ok(None);
        }
        let in_register = is_held && options.to.is_none();
        let job = Job { cube: self.cube(start)?, metric, left_out: self.unused, in_register };
        let (mut search, budgets) = (ChipSearch::new(chip, job)?, Budgets::new(options, clock_hz));
        let mut found = Vec::new();
        if wants_list {
            (search, found) = self.list(search, budgets)?;
        }
        if found.is_empty() {
            found.extend(self.best(&mut search, budgets)?);
        }

        let sequence = |turns: &Vec<FaceTurn>| {
            Sequence::spelt(turns.iter().join(" "), metric.length(turns), [false; 2])
        };
        let is_out_of_time = options.time_limit.is_some() && search.nodes > budgets.limit;
        let mut sequences = found.iter().map(sequence);
        match (sequences.next(), options.max_length) {
            (Some(best), _) => {
                let shorter = best.length().checked_sub(1);
                let is_optimal = shorter.is_none_or(|length| search.has_tried_all_up_to(length));
                let mut answer = Answer::of(best, sequences.collect(), is_optimal);
                answer.incomplete = is_out_of_time;
                let answer = self.problem.replayed(start, answer, Error::WrongAnswer)?;
                Ok(Some((answer, ComputedBy::Chip { cycles: search.cycles })))
            }
            (None, Some(most)) if search.has_tried_all_up_to(most) => {
                Err(Error::no_solution(none_so_short(most)))
            }
            (None, most) if is_out_of_time => {
                let most = most.map(|most| format!(" of at most {most} moves")).unwrap_or_default();
                Err(Error::no_solution(format!(
                    "no solution{most} was found within the time limit"
                )))
            }
            (None, _) => {
                watch.notice(OUTGROWN);
                Ok(None)
            }
        }
    }

    /// The greatest length that the chip is first asked for.
    fn longest(&self) -> u8 {
        let most = self.problem.options.max_length;
        let usual = usual_length(self.chip_metric(), self.unused.is_some());
        most.map_or(usual, |most| most.min(LONGEST.into()) as u8)
    }

    /// The first solution that is short enough, and then the best within the search time.
    fn best(
        &self,
        search: &mut ChipSearch,
        budgets: Budgets,
    ) -> Result<Option<Vec<FaceTurn>>, Error> {
        let (wanted, mut best) = (self.longest(), None);
        // Longer solutions would slow the search, so they are only allowed once half the time is gone.
        let stages: &[_] = match (self.problem.options.max_length, self.unused) {
            (Some(_), _) | (_, Some(_)) => &[(wanted, budgets.first)],
            (None, None) => &[(wanted, budgets.first / 2), (LONGEST, budgets.first)],
        };
        for &(longest, until) in stages {
            if let (None, Some(budget)) = (&best, until.checked_sub(search.nodes)) {
                best = search.run(Request { wanted, longest, budget })?.solution;
            }
        }
        let shorter = best.as_ref().and_then(|best| self.chip_metric().length(best).checked_sub(1));
        let left = budgets.search.and_then(|until| until.checked_sub(search.nodes));
        if let (Some(longest), Some(budget)) = (shorter, left)
            && !search.has_tried_all_up_to(longest)
        {
            best = search
                .run(Request { wanted: 0, longest: longest as u8, budget })?
                .solution
                .or(best);
        }
        Ok(best)
    }

    /// The first solutions that the chip finds, or with a search time the best; shortest first.
    fn list<'a>(
        &self,
        search: ChipSearch<'a>,
        budgets: Budgets,
    ) -> Result<(ChipSearch<'a>, Vec<Vec<FaceTurn>>), Error> {
        let count = self.problem.options.solutions.map_or(1, usize::from);
        let (mut stream, mut found) =
            (Stream::new(search, self.longest(), budgets.list), Vec::new());
        while found.len() < count || budgets.search.is_some_and(|until| stream.search.nodes < until)
        {
            let Some(turns) = stream.next_solution()? else { break };
            found.push(turns);
        }
        found.sort_by_key(|turns| self.chip_metric().length(turns));
        found.truncate(count);
        Ok((stream.search, found))
    }
}

/// The options' times as nodes, of which the chip visits one a clock.
#[derive(Clone, Copy)]
struct Budgets {
    /// For the whole answer.
    limit: u64,
    /// For the first solution, and for a list.
    first: u64,
    list: u64,
    /// How long to look for shorter ones.
    search: Option<u64>,
}

impl Budgets {
    fn new(options: &Options, clock_hz: u32) -> Budgets {
        let nodes = |time: Duration| (time.as_secs_f64() * f64::from(clock_hz)) as u64;
        let limit = options.time_limit.map_or(u64::MAX, nodes).min(wire::MAX_BUDGET);
        let search = options.search_time.map(|time| nodes(time).min(limit));
        let is_usual = options.time_limit.is_none() && options.max_length.is_none();
        let count = options.solutions.map_or(1, usize::from) as u32;
        let for_list = nodes(USUAL_TIME + TIME_PER_SOLUTION * count).max(search.unwrap_or(0));
        Budgets {
            limit,
            first: if is_usual { nodes(USUAL_TIME) } else { limit },
            list: if options.time_limit.is_some() { limit } else { for_list },
            search,
        }
    }
}

impl Layout for TwoPhase {
    fn packing(&self) -> &Packing {
        static PACKING: LazyLock<Packing> = LazyLock::new(packing);
        &PACKING
    }

    fn word(&self, state: &State) -> Result<Word, Error> {
        let cube = self.problem.puzzle.0.cubies(state)?;
        Ok(Word::from_bytes(&wire::encode_cube(&cube).to_le_bytes()))
    }

    fn state(&self, word: Word) -> Option<State> {
        let cube = wire::decode_cube(word.low().to_le_bytes().first_chunk()?);
        cube.flaw().is_none().then(|| self.problem.puzzle.0.with_cubies(&cube))
    }
}
