//! Every phase 1 of a cube's views, shortest first.
//!
//! Some of phase 1's moves may be premoves: they are made *before* the scramble, and so end the
//! solution. That gives more first phases of each length, which leaves more moves for phase 2.

use std::ops::Range;

use super::meter::{Meter, Pause};
use super::moves::{MoveSet, Moves, members};
use super::phase::{Phase, Values};
use super::{cubie::Cubie, tables::Tables, tuning::Tuning, view::View};
use super::{paths::Paths, permutation::Permutation, phase_tree::PhaseTree, premoves::PremoveTree};

/// What the meter counts for following a path down to the goal.
const NODES_PER_PATH: u64 = 3;

/// A finished phase 1. Its moves are ranges of [`Finished::moves`].
pub struct Ending {
    pub view: usize,
    pub length: usize,
    pub path: Range<usize>,
    pub first_premove: Option<usize>,
    pub other_premoves: Range<usize>,
    /// The cube that phase 2 must solve.
    pub end: Permutation,
}

/// Some finished first phases.
#[derive(Default)]
pub struct Finished {
    pub endings: Vec<Ending>,
    pub moves: Vec<usize>,
}

impl Finished {
    pub fn clear(&mut self) {
        self.endings.clear();
        self.moves.clear();
    }

    fn store(&mut self, moves: &[usize]) -> Range<usize> {
        self.moves.extend_from_slice(moves);
        self.moves.len() - moves.len()..self.moves.len()
    }
}

/// Goes through the lengths; for each, the numbers of premoves; and for each of those, the views.
pub struct Phase1Search {
    pub views: Vec<View>,
    /// The length that is being searched.
    pub length: usize,
    tuning: Tuning,
    premove_length: usize,
    view: usize,
    /// For each view, the moves that may follow the scramble.
    first_moves: Vec<MoveSet>,
    premoves: Paths<Cubie>,
    paths: Paths<Values>,
    /// The last path, and the permutation before and after each of its moves. The next path
    /// mostly begins in the same way.
    last_path: Vec<usize>,
    along_path: Vec<Permutation>,
}

impl Phase1Search {
    pub fn new(views: Vec<View>, tuning: Tuning, tables: &Tables) -> Phase1Search {
        let moves = tables.phase1.moves();
        let mut search = Phase1Search {
            first_moves: views.iter().map(|view| moves.up_to_symmetry(&view.symmetries)).collect(),
            views,
            length: 0,
            tuning,
            premove_length: 0,
            view: 0,
            premoves: Paths::new(),
            paths: Paths::new(),
            last_path: Vec::new(),
            along_path: Vec::new(),
        };
        search.start_premoves(moves);
        search
    }

    /// Adds to `finished` until it has `count`, or until no other phase 1 has at most `most` moves.
    pub fn fill(
        &mut self,
        finished: &mut Finished,
        count: usize,
        most: usize,
        tables: &Tables,
        meter: &mut Meter,
    ) -> Result<(), Pause> {
        let tree = PhaseTree::phase1(tables, self.tuning.shortest_detour);
        let moves = tables.phase1.moves();
        while self.length <= most && finished.endings.len() < count {
            meter.check()?;
            if self.paths.next(&tree, meter)?.is_some() {
                meter.nodes += NODES_PER_PATH;
                if borders_phase2(moves, self.paths.path().iter().rev()) {
                    self.finish(moves, finished);
                }
                continue;
            }
            let (cube, moves_after) =
                (&self.views[self.view].cube, self.length - self.premove_length);
            match self.premoves.next(&PremoveTree::new(tables, cube, moves_after), meter)? {
                Some(premoved) if borders_phase2(moves, self.premoves.path().iter()) => {
                    let start = premoved.then(cube);
                    let values = tables.phase1.values(&start);
                    if tables.pruning1.may_reach(&tables.phase1, values, moves_after) {
                        self.paths.start(
                            values,
                            moves_after,
                            self.allowed(moves),
                            self.first_moves[self.view],
                        );
                        self.last_path.clear();
                        self.along_path.clear();
                        self.along_path.push(Permutation::of(&start));
                    }
                }
                Some(_) => {}
                None => {
                    self.next_view();
                    self.start_premoves(moves);
                }
            }
        }
        Ok(())
    }

    fn allowed(&self, moves: &Moves) -> MoveSet {
        moves.without(self.views[self.view].unused)
    }

    /// A path with premoves gives several first phases, one for each variant, so those come first.
    fn next_view(&mut self) {
        self.view = (self.view + 1) % self.views.len();
        if self.view == 0 {
            self.length += usize::from(self.premove_length == 0);
            self.premove_length += 1;
            // More premoves than moves would repeat the inverse view.
            let fewest_moves = self.premove_length.max(self.tuning.shortest_after_premoves);
            if self.premove_length + fewest_moves > self.length {
                self.premove_length = 0;
            }
        }
    }

    fn start_premoves(&mut self, moves: &Moves) {
        self.premoves.start(
            Cubie::SOLVED,
            self.premove_length,
            self.allowed(moves),
            moves.first_premoves,
        );
    }

    /// Adds the path that has just been found, with each variant of the first premove.
    fn finish(&mut self, moves: &Moves, finished: &mut Finished) {
        let end = self.follow_path(moves);
        let premoves = self.premoves.path();
        let path = finished.store(self.paths.path());
        let other_premoves = finished.store(premoves.get(1..).unwrap_or_default());
        let ending = |first_premove, end| Ending {
            view: self.view,
            length: self.length,
            path: path.clone(),
            first_premove,
            other_premoves: other_premoves.clone(),
            end,
        };
        let Some(&first) = premoves.first() else {
            return finished.endings.push(ending(None, end));
        };
        for variant in members(moves.list[first].variants & self.allowed(moves)) {
            finished
                .endings
                .push(ending(Some(variant), moves.list[variant].offset.then(&end.cube())));
        }
    }

    /// The permutation at the end of the path.
    fn follow_path(&mut self, moves: &Moves) -> Permutation {
        let path = self.paths.path();
        let shared = path.iter().zip(&self.last_path).take_while(|(new, old)| new == old).count();
        self.last_path.truncate(shared);
        self.along_path.truncate(shared + 1);
        let mut permutation = self.along_path[shared];
        for &index in &path[shared..] {
            permutation = permutation.then(&moves.list[index].cube);
            self.along_path.push(permutation);
            self.last_path.push(index);
        }
        permutation
    }
}

/// Whether a path, read away from phase 2, has no move that could be a part of phase 2 instead.
#[inline]
fn borders_phase2<'a>(moves: &Moves, path: impl Iterator<Item = &'a usize>) -> bool {
    let mut path = path.map(|&index| &moves.list[index]);
    match (path.next(), path.next()) {
        (Some(first), _) if first.is_in_phase2() => false,
        (Some(first), Some(second)) => !second.is_in_phase2() || first.axis() != second.axis(),
        _ => true,
    }
}
