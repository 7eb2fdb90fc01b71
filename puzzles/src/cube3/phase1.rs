//! Every phase 1 of a cube's views, shortest first.
//!
//! Some of phase 1's moves may be premoves: they are made *before* the scramble, and so end the
//! solution. That gives more first phases of each length, which leaves more moves for phase 2.

use super::moves::{MoveSet, Moves, members};
use super::paths::{Meter, Paths, Pause, Tree};
use super::permutation::Permutation;
use super::phase::{PHASE_1, Values};
use super::phase_tree::PhaseTree;
use super::{cubie::Cubie, tables::Tables, tuning::Tuning, turn::FaceTurn, view::View};
use crate::cube2::Face;
use crate::model::Metric;

/// What the meter counts for following a path of phase 1 down to the goal.
const NODES_PER_PATH: u64 = 3;

/// A finished phase 1. Its solutions are [`head`](Self::head), a phase 2, then [`tail`](Self::tail).
pub struct Phase1<'a> {
    search: &'a Phase1Search,
    moves: &'a Moves,
}

impl Phase1<'_> {
    /// What the head and the tail count together.
    pub fn length(&self) -> usize {
        self.search.length
    }

    /// The turns before phase 2.
    pub fn head(&self) -> Vec<FaceTurn> {
        self.part(self.view().is_inverse())
    }

    /// The turns after phase 2.
    pub fn tail(&self) -> Vec<FaceTurn> {
        self.part(!self.view().is_inverse())
    }

    /// U, R or F. Phase 2 turns this face and its opposite freely, and the others by half turns.
    pub fn axis(&self) -> Face {
        self.view().up()
    }

    fn part(&self, is_premoves: bool) -> Vec<FaceTurn> {
        match is_premoves {
            true => self.view().as_held(self.premoves()),
            false => self.view().as_held(self.moves.turns(self.search.paths.path())),
        }
    }

    fn premoves(&self) -> impl Iterator<Item = FaceTurn> {
        let rest = self.search.premoves.path().skip(1);
        self.moves.turns(self.search.first_premove.into_iter().chain(rest))
    }

    pub(super) fn view(&self) -> &View {
        &self.search.views[self.search.view]
    }

    /// The cube that phase 2 must solve.
    #[inline]
    pub(super) fn end(&self) -> Cubie {
        let search = self.search;
        let end = search.along_path.last().expect("a path has a start").cube();
        match search.first_premove.zip(search.premoves.path().next()) {
            Some((variant, own)) if variant != own => {
                let difference = Permutation::of(&self.moves.list[variant].cube)
                    .then(&self.moves.list[own].cube.inverse());
                difference.then(&end).cube()
            }
            _ => end,
        }
    }

    /// The moves of phase 2 that may begin it. Any other would merge with the end of phase 1.
    #[inline]
    pub(super) fn phase2_starts(&self, phase2: &Moves) -> MoveSet {
        let mut last = self.search.paths.path().rev().map(|index| &self.moves.list[index]);
        match (last.next(), last.next()) {
            (None, _) => MoveSet::MAX,
            (Some(last), before) => {
                let face = last.turns[0].face();
                let is_whole_axis = phase2.metric == Metric::Axial
                    || before.is_some_and(|m| m.axis() == last.axis());
                phase2.without(Some(face)) & phase2.without(is_whole_axis.then(|| face.opposite()))
            }
        }
    }

    /// The held cube's solution with this phase 2, unless moves merge and make it shorter than
    /// `length`. In that case a variant of the first premove has found the same solution.
    pub(super) fn solution(
        &self,
        phase2: impl Iterator<Item = FaceTurn>,
        length: usize,
    ) -> Option<Vec<FaceTurn>> {
        let phase1 = self.moves.turns(self.search.paths.path());
        let turns = FaceTurn::merged(phase1.chain(phase2).chain(self.premoves()));
        let is_whole = FaceTurn::length(&turns, self.moves.metric) == length;
        is_whole.then(|| self.view().solution(turns.into_iter()))
    }
}

/// Goes through the lengths; for each, the numbers of premoves; and for each of those, the views.
pub struct Phase1Search {
    views: Vec<View>,
    tuning: Tuning,
    length: usize,
    premove_length: usize,
    view: usize,
    /// The moves that may follow the scramble in this view.
    first_moves: MoveSet,
    premoves: Paths<Cubie>,
    /// The first premove has variants, which share every path. This is the current one.
    first_premove: Option<usize>,
    untried_variants: MoveSet,
    paths: Paths<Values>,
    /// The last path, and the permutation before and after each of its moves. The next path
    /// mostly begins in the same way.
    last_path: Vec<usize>,
    along_path: Vec<Permutation>,
}

impl Phase1Search {
    pub fn new(views: Vec<View>, tuning: Tuning, tables: &Tables) -> Phase1Search {
        let mut search = Phase1Search {
            views,
            tuning,
            length: 0,
            premove_length: 0,
            view: 0,
            first_moves: 0,
            premoves: Paths::new(),
            first_premove: None,
            untried_variants: 0,
            paths: Paths::new(),
            last_path: Vec::new(),
            along_path: Vec::new(),
        };
        search.start_view(&tables.phases[0].moves);
        search
    }

    /// The length that is being searched.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The phase 1 that [`Phase1Search::advance`] has just found.
    #[inline]
    pub fn current<'a>(&'a self, tables: &'a Tables) -> Phase1<'a> {
        Phase1 { search: self, moves: &tables.phases[0].moves }
    }

    /// Finds the next phase 1. False if there is no other of at most `most` moves.
    #[inline]
    pub fn advance(
        &mut self,
        most: usize,
        tables: &Tables,
        meter: &mut Meter,
    ) -> Result<bool, Pause> {
        let tree = PhaseTree::phase1(tables, self.tuning.shortest_detour);
        let moves = &tables.phases[0].moves;
        while self.length <= most {
            meter.check()?;
            if let Some(variant) = members(self.untried_variants).next() {
                self.untried_variants &= !(1 << variant);
                self.first_premove = Some(variant);
                return Ok(true);
            } else if self.paths.next(&tree, meter)?.is_some() {
                meter.nodes += NODES_PER_PATH;
                if borders_phase2(moves, self.paths.path().rev()) {
                    self.follow_path(moves);
                    let Some(premove) = self.premoves.path().next() else { return Ok(true) };
                    self.untried_variants = moves.list[premove].variants & self.allowed(moves);
                }
            } else if let Some(premoved) = self.premoves.next(&AnySequence(moves), meter)? {
                if borders_phase2(moves, self.premoves.path()) {
                    meter.nodes += 1;
                    self.start_paths(&premoved, &tree);
                }
            } else {
                self.next_view();
                self.start_view(moves);
            }
        }
        Ok(false)
    }

    fn allowed(&self, moves: &Moves) -> MoveSet {
        moves.without(self.views[self.view].unused)
    }

    fn next_view(&mut self) {
        self.view = (self.view + 1) % self.views.len();
        if self.view == 0 {
            self.premove_length += 1;
            // More premoves than moves would repeat the inverse view.
            let fewest_moves = self.premove_length.max(self.tuning.shortest_after_premoves);
            if self.premove_length + fewest_moves > self.length {
                (self.length, self.premove_length) = (self.length + 1, 0);
            }
        }
    }

    fn start_view(&mut self, moves: &Moves) {
        let allowed = self.allowed(moves);
        self.premoves.start(Cubie::SOLVED, self.premove_length, allowed, moves.first_premoves);
        self.first_moves = moves.up_to_symmetry(&self.views[self.view].symmetries);
        self.first_premove = None;
    }

    fn start_paths(&mut self, premoved: &Cubie, tree: &PhaseTree<'_>) {
        let start = premoved.then(&self.views[self.view].cube);
        let (values, length) = (PHASE_1.values(&start), self.length - self.premove_length);
        if tree.may_arrive(values, length) {
            self.paths.start(values, length, self.allowed(tree.moves()), self.first_moves);
            self.last_path.clear();
            self.along_path.clear();
            self.along_path.push(Permutation::of(&start));
        }
    }

    #[inline]
    fn follow_path(&mut self, moves: &Moves) {
        let shared = self.paths.path().zip(&self.last_path).take_while(|(a, b)| a == *b).count();
        self.last_path.truncate(shared);
        self.along_path.truncate(shared + 1);
        let mut permutation = self.along_path[shared];
        for index in self.paths.path().skip(shared) {
            permutation = permutation.then(&moves.list[index].cube);
            self.along_path.push(permutation);
            self.last_path.push(index);
        }
    }
}

/// Whether a path, read away from phase 2, has no move that could be a part of phase 2 instead.
#[inline]
fn borders_phase2(moves: &Moves, path: impl Iterator<Item = usize>) -> bool {
    let mut path = path.map(|index| &moves.list[index]);
    match (path.next(), path.next()) {
        (Some(first), _) if first.is_in_phase2() => false,
        (Some(first), Some(second)) => !second.is_in_phase2() || first.axis() != second.axis(),
        _ => true,
    }
}

/// The tree of premoves, in which every sequence counts.
struct AnySequence<'a>(&'a Moves);

impl Tree for AnySequence<'_> {
    type Node = Cubie;

    fn moves(&self) -> &Moves {
        self.0
    }

    fn after(&self, cube: &Cubie, index: usize) -> Cubie {
        cube.then(&self.0.list[index].cube)
    }

    fn viable(&self, _: &Cubie, moves: MoveSet, _: usize) -> MoveSet {
        moves
    }

    fn is_goal(&self, _: &Cubie) -> bool {
        true
    }

    fn weight(&self, _: usize) -> u64 {
        0
    }
}
