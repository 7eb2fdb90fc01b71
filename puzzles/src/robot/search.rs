//! The search for a 3x3x3's quickest plan: very many two-phase solutions, each in the robot's costs.

use std::ops::ControlFlow;
use std::time::Duration;

use super::motion::Step;
use super::ranking::Ranking;
use super::routes::Cost;
use crate::cube3::{Cubie, FaceTurn, Tables, Visitor, enumerate};
use crate::watch::{Stopped, Watch};

/// What one core searches with the large tables, and the routes that it tries in a node's time.
const NODES_PER_SECOND: f64 = 4e6;
const ROUTES_PER_NODE: u64 = 20;
/// A search takes this share of the plan's own time, within these limits.
const SHARE: u32 = 50;
const SHORTEST: Duration = Duration::from_millis(30);
const LONGEST: Duration = Duration::from_secs(1);
/// Face turns, with six faces and with five. Longer solutions are so seldom quicker that they
/// would only use up the time.
const MOST_TURNS: [usize; 2] = [22, 25];
/// For a cube that is nearly solved, the same limit is this far above the best plan's turns.
const MOST_EXTRA_TURNS: usize = 5;
/// What it takes to list a solution, in routes. A symmetric cube has one at almost every node.
const ROUTES_PER_SOLUTION: u64 = 1000;

impl Ranking<'_> {
    /// How long it is worth searching for a quicker plan than the best so far.
    pub fn worthwhile(&self) -> Duration {
        self.time().map_or(LONGEST, |time| (time / SHARE).clamp(SHORTEST, LONGEST))
    }

    /// The most face turns that a quicker plan can make.
    pub fn most_turns(&self) -> usize {
        let per_turn = |step: Step| self.planner.least[step.index()] / step.turns().count() as Cost;
        let least = Step::all().map(per_turn).filter(|&cost| cost > 0).min().unwrap_or(1);
        usize::try_from(self.bound.saturating_sub(1) / least).unwrap_or(usize::MAX)
    }

    /// Ranks solutions of a 3x3x3 for about `time`, which is counted in nodes so that answers
    /// repeat. With none it goes on until `watch` stops it, or no solution is left that could be
    /// quicker. The tables are those for face turns.
    pub fn search(
        &mut self,
        cube: &Cubie,
        tables: &Tables,
        time: Option<Duration>,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        let nodes = time.map_or(u64::MAX, |time| (time.as_secs_f64() * NODES_PER_SECOND) as u64);
        let unused = self.planner.unused;
        let near = self.time().map_or(usize::MAX, |_| self.turns().len() + MOST_EXTRA_TURNS);
        let longest = MOST_TURNS[usize::from(unused.is_some())].min(self.most_turns()).min(near);
        let routes = nodes.saturating_mul(ROUTES_PER_NODE);
        let mut ranker = Ranker { ranking: self, longest, routes };
        enumerate(cube, unused, tables, nodes, watch, &mut ranker).map(drop)
    }
}

struct Ranker<'a, 'b> {
    ranking: &'a mut Ranking<'b>,
    longest: usize,
    /// The planner's own budget, which a robot with very many states or a symmetric cube uses up.
    routes: u64,
}

impl Visitor for Ranker<'_, '_> {
    fn max_length(&self) -> usize {
        self.longest
    }

    fn visit(&mut self, turns: &[FaceTurn], _: usize) -> ControlFlow<()> {
        self.ranking.trellis.work += ROUTES_PER_SOLUTION;
        if self.ranking.offer(turns) {
            self.longest = self.longest.min(self.ranking.most_turns());
        }
        match self.ranking.trellis.work < self.routes {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }
}
