//! Both phases: each phase 1 of one length, and after it the shortest phase 2 that would be of use.
//!
//! Some of phase 1's turns may be made *before* the scramble. They then end the solution. That gives
//! more first phases of each length, and so leaves more of the total to the second.

use super::grammar::{Grammar, Node, Steps};
use super::phase::{FIRST, SECOND, bits};
use super::{cubie::Cubie, tables::Tables, turn::FaceTurn, view::View, walk::Walk};
use crate::search::Deepening;
use crate::watch::{Stopped, Watch};

/// When a two-phase search ends, and what it skips.
#[derive(Clone, Copy)]
pub struct Limits {
    /// A solution this short ends it.
    pub enough: usize,
    /// So does any, after this many starts of phase 2.
    pub budget: u64,
    /// Turns before the scramble leave at least so many after it. Fewer would rarely arrive.
    pub shortest_first: usize,
    /// Past this length of phase 2, it is quicker to try another phase 1.
    pub longest_second: usize,
}

/// The search of one cube's views.
pub struct TwoPhaseSearch<'a> {
    tables: &'a Tables,
    watch: &'a Watch,
    limits: Limits,
    /// The nodes at which phase 2 has begun. Unlike the others, their number is the same with any tables.
    nodes: u64,
    second: Deepening<'a>,
    before: Vec<FaceTurn>,
    phase1_path: Phase1Path,
    /// The shortest solution so far, and its length.
    pub best: Option<(Vec<FaceTurn>, usize)>,
}

impl<'a> TwoPhaseSearch<'a> {
    pub fn new(tables: &'a Tables, limits: Limits, watch: &'a Watch) -> Self {
        let (before, phase1_path, best) = Default::default();
        TwoPhaseSearch {
            tables,
            watch,
            limits,
            nodes: 0,
            second: Deepening::new(watch),
            before,
            phase1_path,
            best,
        }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        let Limits { enough, budget, .. } = self.limits;
        self.best.as_ref().is_some_and(|&(_, best)| best <= enough || self.nodes > budget)
    }

    /// Tries each phase 1 of this length, until the two-phase search is over.
    pub fn search(&mut self, view: &View, length: usize) -> Result<(), Stopped> {
        // A turn of phase 2 before the scramble would change nothing for phase 1.
        let opens = |turn: &FaceTurn| turn.quarters() == 1 && !FaceTurn::PHASE_2.contains(turn);
        let openings: Steps = FaceTurn::ALL.into_iter().filter(opens).map(|t| 1 << t.index()).sum();
        let mut first = Deepening::new(self.watch);
        let next = openings & view.grammars[0].first;
        self.begin(view, &mut first, Node { values: Cubie::SOLVED, next }, length, 0)
    }

    /// Searches with `node` made before the scramble, and with each turn that may be added to that.
    fn begin(
        &mut self,
        view: &View,
        deepening: &mut Deepening<'_>,
        node: Node<Cubie>,
        length: usize,
        spent: usize,
    ) -> Result<(), Stopped> {
        let (first, second) = (self.walk(view, 0), self.walk(view, 1));
        let start = node.values.then(&view.cube);
        self.phase1_path.restart(start);
        let mut outcome = Ok(());
        let root = Node { values: FIRST.values(&start), next: first.grammar.first };
        first.paths(deepening, root, length - spent, |path| {
            self.phase1_path.follow(first.grammar.turns(path));
            outcome = self.finish_both(view, &second, length);
            outcome.is_err() || self.is_over()
        })?;
        outcome?;
        for turn in bits(node.next).map(|step| FaceTurn::ALL[step]) {
            let spent = spent + turn.cost(self.tables.metric);
            if spent + self.limits.shortest_first <= length && !self.is_over() {
                let next = first.grammar.following(turn.index());
                self.before.push(turn);
                self.begin(
                    view,
                    deepening,
                    Node { values: node.values.turned(turn), next },
                    length,
                    spent,
                )?;
                self.before.pop();
            }
        }
        Ok(())
    }

    fn walk<'b>(&self, view: &'b View, phase: usize) -> Walk<'b>
    where
        'a: 'b,
    {
        let (filters, grammar) = (&self.tables.filters[phase], &view.grammars[phase]);
        Walk { phase: &self.tables.phases[phase], filters, grammar }
    }

    /// Phase 1 is the same if the first turn before the scramble goes the other way.
    fn finish_both(&mut self, view: &View, second: &Walk<'_>, spent: usize) -> Result<(), Stopped> {
        let end = *self.phase1_path.end();
        self.finish(view, second, &end, spent)?;
        if let Some(&opening) = self.before.first() {
            let turn = Cubie::of(FaceTurn::new(opening.face(), 2).expect("a half turn is a turn"));
            self.before[0] = opening.inverse();
            self.finish(view, second, &turn.then(&end), spent)?;
            self.before[0] = opening;
        }
        Ok(())
    }

    /// Looks for a phase 2 that makes the best solution so far.
    fn finish(
        &mut self,
        view: &View,
        second: &Walk<'_>,
        cube: &Cubie,
        spent: usize,
    ) -> Result<(), Stopped> {
        let to_beat = self.best.as_ref().map_or(usize::MAX, |&(_, length)| length);
        let Some(room) = to_beat.checked_sub(spent + 1) else { return Ok(()) };
        let metric = self.tables.metric;
        let most = room.min(self.limits.longest_second);
        self.nodes += 1;
        let values = SECOND.values(cube);
        if !second.may_arrive(values, most) {
            return Ok(());
        }
        let root = Node { values, next: self.phase1_path.next(second.grammar) };
        let mut found = None;
        // From the longest down, since the filters soon say that nothing shorter will do.
        let lengths = (0..=most).rev().filter(|&length| cube.allows(length, metric));
        for length in lengths.take_while(|&length| second.may_arrive(values, length)) {
            second.paths(&mut self.second, root, length, |path| {
                found = Some(second.grammar.turns(path).collect());
                true
            })?;
        }
        if let Some(turns) = found {
            let turns = view.as_held(
                [&self.phase1_path.turns, &turns, &self.before].into_iter().flatten().copied(),
            );
            let length = turns.iter().map(|turn| turn.cost(metric)).sum();
            self.best = Some((turns, length));
        }
        Ok(())
    }
}

/// The cubes along a phase 1. The next one mostly begins in the same way.
#[derive(Default)]
struct Phase1Path {
    turns: Vec<FaceTurn>,
    cubes: Vec<Cubie>,
}

impl Phase1Path {
    fn restart(&mut self, start: Cubie) {
        self.turns.clear();
        self.cubes.clear();
        self.cubes.push(start);
    }

    /// How phase 2 may begin. Any other turn would merge with the last ones.
    fn next(&self, grammar: &Grammar) -> Steps {
        match self.turns[..] {
            [] => grammar.first,
            [.., a, b] if a.face() == b.face().opposite() => grammar.without([a.face(), b.face()]),
            [.., last] => grammar.without([last.face(); 2]),
        }
    }

    fn end(&self) -> &Cubie {
        &self.cubes[self.turns.len()]
    }

    fn follow(&mut self, turns: impl Iterator<Item = FaceTurn>) {
        let mut turns = turns.peekable();
        let shared = self.turns.iter().take_while(|&old| turns.next_if_eq(old).is_some()).count();
        self.turns.truncate(shared);
        self.cubes.truncate(shared + 1);
        for turn in turns {
            self.cubes.push(self.end().turned(turn));
            self.turns.push(turn);
        }
    }
}
