//! What may be asked of the search, and the order in which it tries things.

use super::exact::Exact;
use super::grammar::Grammar;
use super::two_phase::{Limits, TwoPhaseSearch};
use super::view::View;
use super::{cubie::Cubie, cubie::Flaw, tables::Tables, turn::FaceTurn};
use crate::cube2::Face;
use crate::model::Metric;
use crate::watch::{Stopped, Watch};

/// A cube this many face turns from solved gets its optimum in either metric.
const NEAR: usize = 8;

/// When a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// At about the length that every cube allows, or with the best that a budget of nodes finds.
    Short,
    /// At the first solution this short.
    Within(usize),
    /// At a solution that is proved shortest, if there is one this short.
    Optimal(usize),
}

impl Aim {
    fn most(self) -> usize {
        match self {
            Aim::Short => usize::MAX,
            Aim::Within(most) | Aim::Optimal(most) => most,
        }
    }
}

/// A solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The turns.
    pub turns: Vec<FaceTurn>,
    /// What they count in the tables' metric.
    pub length: usize,
    /// Whether it is proved that none is shorter.
    pub optimal: bool,
}

/// Why a search did not reach its aim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No turns solve the cube.
    Flawed(Flaw),
    /// It is proved that no solution is as short as was asked.
    NoneSoShort,
    /// The watch stopped it. This is the best so far.
    Stopped(Stopped, Option<Answer>),
}

/// Solves a cube, with every face but `unused`. The same question always gets the same answer.
pub fn solve(
    cube: &Cubie,
    unused: Option<Face>,
    aim: Aim,
    tables: &Tables,
    watch: &Watch,
) -> Result<Answer, Failure> {
    if let Some(flaw) = cube.flaw() {
        return Err(Failure::Flawed(flaw));
    }
    let usual = usual_limits(tables.metric, unused.is_none());
    let limits = match aim {
        Aim::Short => usual,
        Aim::Within(enough) => Limits { enough, budget: u64::MAX, ..usual },
        Aim::Optimal(_) => Limits { enough: 0, budget: u64::MAX, ..usual },
    };
    let two_phase = TwoPhaseSearch::new(tables, limits, watch);
    let faces = Face::ALL.into_iter().filter(|&face| Some(face) != unused).collect();
    let mut search = Search { cube, faces, aim, tables, watch, two_phase, least: 0 };
    let outcome = search.run();
    let answer = |(turns, length)| Answer { turns, length, optimal: length <= search.least };
    match (outcome, search.two_phase.best.map(answer)) {
        (Err(why), best) => Err(Failure::Stopped(why, best)),
        (_, Some(best)) if best.length <= aim.most() => Ok(best),
        _ => Err(Failure::NoneSoShort),
    }
}

/// Lengths that random cubes reach in milliseconds, and budgets that last about a second.
fn usual_limits(metric: Metric, has_every_face: bool) -> Limits {
    let (enough, budget, shortest_first, longest_second) = match (metric, has_every_face) {
        (Metric::HalfTurns, true) => (20, 200_000, 8, 11),
        (Metric::HalfTurns, false) => (23, 20_000, 8, 12),
        (Metric::QuarterTurns, true) => (27, 200_000, 9, 16),
        (Metric::QuarterTurns, false) => (30, 20_000, 9, 18),
    };
    Limits { enough, budget, shortest_first, longest_second }
}

/// The longest exact search that costs next to nothing, and the shortest that takes many seconds.
fn exact_lengths(metric: Metric) -> (usize, usize) {
    match metric {
        Metric::HalfTurns => (10, 16),
        Metric::QuarterTurns => (12, 19),
    }
}

struct Search<'a> {
    cube: &'a Cubie,
    faces: Vec<Face>,
    aim: Aim,
    tables: &'a Tables,
    watch: &'a Watch,
    two_phase: TwoPhaseSearch<'a>,
    /// It is proved that no solution is shorter.
    least: usize,
}

impl<'a> Search<'a> {
    /// Tries ever longer first phases, while the exact search keeps pace at a fraction of the cost.
    fn run(&mut self) -> Result<(), Stopped> {
        let Search { tables, watch, .. } = *self;
        let (exact, (at_once, _)) = (self.exact(tables.metric), exact_lengths(tables.metric));
        self.rule_out(at_once, &exact)?;
        if tables.metric == Metric::QuarterTurns && !self.is_settled() && self.is_near()? {
            self.rule_out(2 * NEAR, &exact)?;
        }
        let views = View::all(self.cube, &self.faces, tables.metric);
        // For a proof, the two phases need only supply a good answer to fall back on.
        let lead = if matches!(self.aim, Aim::Optimal(_)) { 3 } else { 0 };
        let mut task = None;
        for depth in 0.. {
            watch.check()?;
            if depth + lead > at_once + 2 {
                let best =
                    self.two_phase.best.as_ref().map(|(_, best)| format!(", best so far {best}"));
                let label =
                    format!("searching at depth {}{}", depth + lead, best.unwrap_or_default());
                task.get_or_insert_with(|| watch.task(&label)).step(&label);
            }
            self.rule_out(depth + lead, &exact)?;
            for view in &views {
                if self.is_settled() || self.two_phase.is_over() {
                    return Ok(());
                }
                self.two_phase.search(view, depth)?;
            }
        }
        Ok(())
    }

    fn exact(&self, metric: Metric) -> Exact<'a> {
        let grammar = Grammar::new(&FaceTurn::ALL, |face| self.faces.contains(&face), metric);
        Exact::new(self.cube, &self.tables.phases[0], grammar)
    }

    /// Whether no search can bring an answer that is both better and wanted.
    fn is_settled(&self) -> bool {
        self.two_phase.best.as_ref().is_some_and(|&(_, length)| length <= self.least)
            || self.aim.most() < self.least
    }

    /// Finds the shortest solution, if it has up to `most` moves.
    fn rule_out(&mut self, most: usize, exact: &Exact<'_>) -> Result<(), Stopped> {
        let Search { tables, watch, .. } = *self;
        while !self.is_settled() {
            if self.cube.allows(self.least, tables.metric) {
                if self.least > most || self.two_phase.is_over() {
                    break;
                }
                let is_slow = self.least >= exact_lengths(tables.metric).1;
                let filters = if is_slow { tables.wide(watch)? } else { &tables.filters[0] };
                if let Some(turns) = exact.solution(self.least, filters, watch)? {
                    self.two_phase.best = Some((turns, self.least));
                    break;
                }
            }
            self.least += 1;
        }
        Ok(())
    }

    /// Whether a few face turns solve the cube, however many quarter turns they are.
    fn is_near(&self) -> Result<bool, Stopped> {
        let Search { tables, watch, .. } = *self;
        let (exact, filters) = (self.exact(Metric::HalfTurns), tables.glance(watch)?);
        for length in 0..=NEAR {
            if exact.solution(length, filters, watch)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
