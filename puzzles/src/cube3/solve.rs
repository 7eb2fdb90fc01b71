//! Shares a search's time between the two phases, which find solutions, and the exact search,
//! which proves them.

use std::sync::LazyLock;

use super::exact::{ExactSearch, ExactTree};
use super::meter::{Meter, Pause, unlimited};
use super::moves::Moves;
use super::paths::Paths;
use super::phase::Phase;
use super::phase_tree::PhaseTree;
use super::request::{BestSolutions, Failure, Request};
use super::tuning::{BUDGET, Tuning};
use super::{cubie::Cubie, symmetry::Symmetry, tables::Tables, turn::FaceTurn, view::View};
use super::{shortlist::Shortlist, solution::Solution, two_phase::TwoPhaseSearch};
use crate::model::Metric;
use crate::watch::{Stopped, Watch};

/// A cube this many face turns from solved gets its optimum in every metric.
const NEAR: usize = 8;
/// What each further solution adds to the budget.
const NODES_PER_SOLUTION: u64 = 20_000;
/// A search that has found nothing in so many nodes takes a solution of any length.
const NODES_BEFORE_FALLBACK: u64 = 30_000;
/// The two searches take turns. The first round has so many nodes, and each doubles up to the last.
const FIRST_ROUND: u64 = 1 << 14;
const LONGEST_ROUND: u64 = 1 << 22;
/// Progress is reported from this round on.
const FIRST_SHOWN_ROUND: u64 = 1 << 17;
/// The search that is more likely to end the work gets so many times the other's nodes.
const FAVOUR: u64 = 8;

/// Solves a cube. Unless time cuts it short, the same request always gets the same answer.
pub fn solve(
    cube: &Cubie,
    request: &Request,
    tables: &Tables,
    watch: &Watch,
) -> Result<BestSolutions, Failure> {
    if let Some(flaw) = cube.flaw() {
        return Err(Failure::Flawed(flaw));
    }
    let timed = watch.within(request.search_time);
    let mut search = Scheduler::new(cube, request, tables, &timed);
    let stopped = search.run().err();
    if stopped.is_some() {
        search.find_any();
    }
    let (is_met, optimal) = (search.is_met(), search.is_proved());
    let mut solutions = search.shortlist.into_solutions();
    let best = solutions.next().ok_or(Failure::NoneSoShort)?;
    let others =
        solutions.take_while(|other| other.length <= request.max_length.unwrap_or(usize::MAX));
    let answer = BestSolutions { best, others: others.collect(), optimal };
    match stopped {
        Some(why) if !is_met || watch.check().is_err() => Err(Failure::Stopped(why, answer)),
        _ if is_met => Ok(answer),
        _ => Err(Failure::NoneSoShort),
    }
}

struct Scheduler<'a> {
    request: Request,
    tuning: Tuning,
    tables: &'a Tables,
    /// The cube as it is held, with each pair of free turns.
    held: Vec<View>,
    two_phase: TwoPhaseSearch,
    exact: ExactSearch,
    meter: Meter,
    shortlist: Shortlist,
}

impl<'a> Scheduler<'a> {
    fn new(cube: &Cubie, request: &Request, tables: &'a Tables, watch: &Watch) -> Self {
        let mut held = View::held(cube, request.unused, request.auf);
        // Any other solution of a solved cube would be a loop.
        let is_solved = held.iter().any(|view| view.cube == Cubie::SOLVED);
        let solutions = if is_solved { 1 } else { request.solutions.max(1) };
        let mut views: Vec<View> = held.iter().flat_map(View::six_ways).collect();
        if solutions == 1 {
            held = View::up_to_symmetry(held, Symmetry::all());
            views = View::up_to_symmetry(views, Symmetry::upright());
        }
        let tuning = Tuning::new(tables.metric, request.unused.is_none());
        Scheduler {
            request: Request { solutions, ..*request },
            tuning,
            tables,
            two_phase: TwoPhaseSearch::new(views, tuning, tables),
            exact: ExactSearch::new(held.clone()),
            held,
            meter: Meter::new(u64::MAX, watch),
            shortlist: Shortlist::new(solutions),
        }
    }

    fn run(&mut self) -> Result<(), Stopped> {
        self.run_exact(self.tuning.exact_first, u64::MAX)?;
        let (mut round, mut task) = (FIRST_ROUND, None);
        while !self.is_done() {
            let (finding, proving) = match self.is_proof_nearer() {
                true => (round / FAVOUR, round),
                false => (round, round / FAVOUR),
            };
            self.run_two_phase(finding)?;
            if !self.is_done() && self.may_need_proof() {
                self.run_exact(usize::MAX, proving)?;
            }
            if round >= FIRST_SHOWN_ROUND {
                let label = self.progress();
                task.get_or_insert_with(|| self.meter.watch.task(&label)).step(&label);
            }
            round = LONGEST_ROUND.min(2 * round);
        }
        self.try_short_lengths()
    }

    fn progress(&self) -> String {
        let best = self.shortlist.best().map(|best| format!(", best so far {best}"));
        format!("searching at depth {}{}", self.exact.length, best.unwrap_or_default())
    }

    fn max_length(&self) -> usize {
        self.request.max_length.unwrap_or(usize::MAX)
    }

    /// Whether it is proved that nothing is shorter than the best so far.
    fn is_proved(&self) -> bool {
        self.shortlist.best().is_some_and(|best| best <= self.exact.length)
    }

    /// Whether the best so far is an answer to the request.
    fn is_met(&self) -> bool {
        self.shortlist.best().is_some_and(|best| best <= self.max_length())
            && (self.is_proved() || !self.request.optimal)
    }

    /// Whether it is proved that no other solution would be both better and wanted.
    fn is_exhausted(&self) -> bool {
        self.shortlist.to_beat().is_some_and(|length| length <= self.exact.length)
            || self.max_length() < self.exact.length
    }

    fn is_done(&self) -> bool {
        let enough = self.request.max_length.unwrap_or(self.tuning.usual_length);
        let further = NODES_PER_SOLUTION.saturating_mul(self.request.solutions as u64 - 1);
        let has_enough = self.shortlist.to_beat().is_some_and(|length| length <= enough)
            || self.meter.nodes > BUDGET.saturating_add(further);
        self.is_exhausted() || (self.request.search_time.is_none() && self.is_met() && has_enough)
    }

    /// Whether the exact search should take its turn. It is slow on cubes near phase 1's goal, so
    /// it waits for a first solution, and for a request that the two phases may never meet.
    fn may_need_proof(&self) -> bool {
        let Request { optimal, search_time, .. } = self.request;
        let is_hard = self.max_length() < self.tuning.usual_length;
        self.shortlist.best().is_some() && (optimal || search_time.is_some() || is_hard)
    }

    /// Whether the exact search is likely to end the work before the two phases do.
    fn is_proof_nearer(&self) -> bool {
        let wanted = self.shortlist.to_beat().map_or(usize::MAX, |length| length - 1);
        let needs_proof = self.request.optimal && self.request.search_time.is_none();
        (needs_proof && !self.is_proved())
            || wanted.min(self.max_length()) <= self.two_phase.depth() + 3
    }

    /// The most moves that the two phases' next solution may have.
    fn longest_wanted(&self) -> usize {
        // A longer solution is only a fallback, which a cube that is soon solved does not need.
        let usual = self.tuning.usual_length.max(self.request.max_length.unwrap_or(0));
        match (self.shortlist.to_beat(), self.shortlist.best()) {
            (Some(length), _) => length - 1,
            (None, Some(best)) => usual.max(best),
            (None, None) if self.meter.nodes < NODES_BEFORE_FALLBACK => usual,
            (None, None) => usize::MAX,
        }
    }

    fn offer(&mut self, turns: Vec<FaceTurn>) {
        self.shortlist.offer(Solution::new(turns, self.request.auf, self.tables.metric));
    }

    fn run_two_phase(&mut self, nodes: u64) -> Result<(), Stopped> {
        self.meter.limit = self.meter.nodes.saturating_add(nodes);
        while !self.is_done() {
            let most = self.longest_wanted();
            match self.two_phase.next(most, |_| Some(usize::MAX), self.tables, &mut self.meter) {
                Ok(Some(turns)) => self.offer(turns),
                Ok(None) | Err(Pause::OutOfNodes) => break,
                Err(Pause::Stopped(why)) => return Err(why),
            }
        }
        Ok(())
    }

    /// Finds the solutions of up to `most` moves, for as long as they are of use.
    fn run_exact(&mut self, most: usize, nodes: u64) -> Result<(), Stopped> {
        self.meter.limit = self.meter.nodes.saturating_add(nodes);
        while self.exact.length <= most && !self.is_exhausted() {
            let mut tree = ExactTree::new(self.tables, self.tuning.exact_weight);
            // A search for a set time would spend it on making the tables.
            if self.exact.length >= self.tuning.exact_slow
                && self.request.search_time.is_none()
                && !self.is_met()
            {
                tree.phase1 = self.tables.wide(&self.meter.watch)?;
            }
            match self.exact.next(&tree, &mut self.meter) {
                Ok(found) => found.into_iter().for_each(|turns| self.offer(turns)),
                Err(Pause::OutOfNodes) => break,
                Err(Pause::Stopped(why)) => return Err(why),
            }
        }
        Ok(())
    }

    /// The two phases stop at a solution that will do, even if the cube is only a few moves from
    /// solved. This gives such a cube its optimum.
    fn try_short_lengths(&mut self) -> Result<(), Stopped> {
        let is_wanted = self.request.max_length.is_none() && !self.is_exhausted();
        if is_wanted && !self.has_short_phase1()? {
            self.run_exact(self.tuning.exact_last, u64::MAX)?;
        }
        if self.tables.metric == Metric::QuarterTurns
            && !self.is_exhausted()
            && let Some(turns) = self.few_face_turns()?
        {
            self.offer(turns);
            self.run_exact(2 * NEAR, u64::MAX)?;
        }
        Ok(())
    }

    /// Whether the cube is near phase 1's goal on some axis. The exact search is slow on such a
    /// cube, and the two phases give it a short solution anyway.
    fn has_short_phase1(&mut self) -> Result<bool, Stopped> {
        let Tables { phase1, pruning1, .. } = self.tables;
        let (tree, mut paths) = (PhaseTree::phase1(self.tables, usize::MAX), Paths::new());
        let (all, most) = (phase1.moves().without(None), self.tuning.short_phase1);
        self.meter.limit = u64::MAX;
        for axis in Symmetry::diagonal() {
            let values = phase1.values(&axis.cube(&self.held[0].cube));
            for length in pruning1.lower_bound(phase1, values, most)..=most {
                paths.start(values, length, all, all);
                if unlimited(paths.next(&tree, &mut self.meter))?.is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A solution of at most [`NEAR`] face turns, when the tables count quarter turns.
    fn few_face_turns(&mut self) -> Result<Option<Vec<FaceTurn>>, Stopped> {
        static MOVES: LazyLock<Moves> =
            LazyLock::new(|| Moves::new(&FaceTurn::ALL, Metric::HalfTurns));
        let phase1 = self.tables.in_face_turns(&self.meter.watch)?;
        let tree =
            ExactTree { tables: self.tables, phase1, permutations: &[], moves: &MOVES, weight: 0 };
        let mut search = ExactSearch::new(self.held.clone());
        self.meter.limit = u64::MAX;
        while search.length <= NEAR {
            if let Some(turns) = unlimited(search.next(&tree, &mut self.meter))? {
                return Ok(Some(turns));
            }
        }
        Ok(None)
    }

    /// Makes sure of a best so far, whatever the watch says. A first solution takes milliseconds.
    fn find_any(&mut self) {
        let mut meter = Meter::new(u64::MAX, &Watch::default());
        while self.shortlist.best().is_none()
            && let Ok(Some(turns)) =
                self.two_phase.next(usize::MAX, |_| Some(usize::MAX), self.tables, &mut meter)
        {
            self.offer(turns);
        }
    }
}
