//! The 3x3x3's engine. Its register takes the same requests as a compiled puzzle's.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use permafrost_hdl::board::{Board, Fpga};
use permafrost_hdl::cube3::{TwoPhase, tables};
use permafrost_hdl::engine::EngineSpec;
use permafrost_hdl::protocol::cube3::{self as wire, ENGINE, NEXT};
use permafrost_hdl::tables::Tables;
use permafrost_puzzles::cube2::Face;
use permafrost_puzzles::cube3::reference::{self, ChipMetric, Ending, LANES, Outcome, Request};
use permafrost_puzzles::cube3::{Cubie, FaceTurn};

use super::EngineId;
use crate::link::{Chip, Effect, malformed};
use crate::{Error, Message, Watch};

const OLD_IMAGE: &str = "the board's 3x3x3 image is from the first release: it is half as fast, \
    turns all six faces, gives one solution, and finds the shortest only within five turns; \
    `permafrost flash` updates it";

/// The solutions of a near cube are first sought up to this much longer than its shortest.
const SLACK: u8 = 2;
/// If the next of those takes more nodes than this, the slack grows.
const PATIENCE: u64 = 1 << 20;

/// The engine of the image for this metric.
pub fn id(metric: ChipMetric) -> EngineId {
    EngineId::Puzzle(wire::puzzle_hash(metric))
}

/// The engine with its tables made, or why it does not fit `board`.
pub fn spec(
    metric: ChipMetric,
    board: &Board,
    watch: &Watch,
) -> Result<Arc<dyn EngineSpec>, Error> {
    if let Err(cause) = TwoPhase(metric).needs(board) {
        let there = if board.fpga == Fpga::Hx1k { "an HX8K" } else { "it" };
        let cause = format!("the 3x3x3 does not fit: {cause}; its cross would fit {there}");
        return Err(Error::BadInput(Message::from(cause).remedy("goal", "cross")));
    }
    let _task = watch.task("making the chip's tables");
    tables(metric);
    Ok(Arc::new(TwoPhase(metric)))
}

/// Whether the image can leave out a face and go on with a search. If not, a notice says so once.
pub fn is_current(chip: &mut Chip) -> Result<bool, Error> {
    chip.has_operation(NEXT, OLD_IMAGE)
}

/// What a chip is to solve.
#[derive(Clone, Copy)]
pub struct Job {
    pub cube: Cubie,
    pub metric: ChipMetric,
    /// The face that may not turn. It needs an image that [is current](is_current).
    pub left_out: Option<Face>,
    /// The chip's register holds the cube, so it need not be sent.
    pub in_register: bool,
}

/// One cube's search on a chip, over any number of requests.
pub struct ChipSearch<'a> {
    chip: &'a mut Chip,
    job: Job,
    /// The chip's lanes hold this search.
    is_under_way: bool,
    /// Some request has run to the end of the search.
    has_ended: bool,
    /// What all its requests have taken of a budget: their nodes, or their clocks if those are more.
    pub nodes: u64,
    /// Their clocks.
    pub cycles: f64,
}

impl<'a> ChipSearch<'a> {
    /// Fails if the chip lacks the engine.
    pub fn new(chip: &'a mut Chip, job: Job) -> Result<Self, Error> {
        id(job.metric).number_on(chip.identity())?;
        Ok(ChipSearch { chip, job, is_under_way: false, has_ended: false, nodes: 0, cycles: 0.0 })
    }

    /// Goes on with the search, and replays any solution. An image of the first release starts
    /// again instead. The chip is sent its tables first, if it lacks them.
    pub fn run(&mut self, request: Request) -> Result<Outcome, Error> {
        let Job { cube, metric, left_out, in_register } = self.job;
        let is_current = is_current(self.chip)?;
        let (opcode, effect, sent) = match self.is_under_way && is_current {
            true => (NEXT, Effect::Once, None),
            false => (wire::solve_without(left_out), Effect::None, (!in_register).then_some(&cube)),
        };
        let image = || match is_current {
            true => Ok(tables(metric).image()),
            false => Ok(Tables::new(reference::first_release_tables()).image()),
        };
        // A node takes a clock, or a round of them once the other lanes are done.
        let (payload, most_cycles) =
            (wire::encode_request(request, sent), request.budget.saturating_mul(LANES as u64));
        let reply = self.chip.search((opcode, effect), &payload, most_cycles, |chip| {
            chip.provide_tables(ENGINE, image)
        })?;

        let outcome =
            wire::decode_reply(request, &reply.payload).ok_or_else(|| malformed(&reply))?;
        let outcome = outcome.map_err(|flaw| match cube.flaw() {
            Some(_) => Error::no_solution(flaw),
            None => Error::WrongAnswer(format!("that {flaw}")),
        })?;
        if let Some(turns) = &outcome.solution
            && (cube.after(turns) != Cubie::SOLVED
                || metric.length(turns) > request.longest.into()
                || turns.iter().any(|turn| Some(turn.face()) == left_out))
        {
            return Err(Error::WrongAnswer(turns.iter().join(" ")));
        }
        self.is_under_way = true;
        self.has_ended |= outcome.ending == Ending::Exhausted;
        self.nodes += outcome.nodes.max(reply.cycles.into());
        self.cycles += f64::from(reply.cycles);
        Ok(outcome)
    }

    /// Whether every solution up to this length has been found. It must not exceed the `longest`
    /// of any request, nor reach the length of the shortest solution that was found.
    pub fn has_tried_all_up_to(&self, length: usize) -> bool {
        self.has_ended && length <= self.job.metric.longest_second_phase().into()
    }
}

/// Distinct solutions of one cube, as the chip finds them. An image of the first release gives one.
pub struct Stream<'a> {
    pub search: ChipSearch<'a>,
    longest: u8,
    /// The length that is sought for now, which for a near cube grows towards `longest`.
    bound: u8,
    /// The nodes that all its requests may take.
    pub budget: u64,
    /// The solutions so far, with the turns of each axis in one order.
    seen: HashSet<Vec<FaceTurn>>,
}

impl<'a> Stream<'a> {
    /// The solutions of at most `longest` steps that `search` finds within `budget` nodes in all.
    pub fn new(search: ChipSearch<'a>, longest: u8, budget: u64) -> Self {
        Stream { search, longest, bound: longest, budget, seen: HashSet::new() }
    }

    /// The next solution, unless the budget or the search is at its end.
    pub fn next_solution(&mut self) -> Result<Option<Vec<FaceTurn>>, Error> {
        while let Some(left) = self.budget.checked_sub(self.search.nodes) {
            let (bound, is_first) = (self.bound, self.seen.is_empty());
            if !is_first && !is_current(self.search.chip)? {
                break;
            }
            let budget = if bound < self.longest { left.min(PATIENCE) } else { left };
            match self.search.run(Request { wanted: bound, longest: bound, budget })?.solution {
                Some(turns) => {
                    if is_first {
                        self.bound = bound.min(self.search.job.metric.length(&turns) as u8 + SLACK);
                    }
                    let runs = turns.chunk_by(|a, b| a.axis() == b.axis());
                    if self.seen.insert(runs.flat_map(|run| run.iter().copied().sorted()).collect())
                    {
                        return Ok(Some(turns));
                    }
                }
                // Lanes that are done under one bound cannot go on under another.
                None if bound < self.longest => {
                    (self.bound, self.search.is_under_way) =
                        (self.longest.min(bound + SLACK), false);
                }
                None => break,
            }
        }
        Ok(None)
    }
}
