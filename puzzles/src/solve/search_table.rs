//! The optimal search of one puzzle and goal, with the ways into and out of it.

use std::sync::Arc;

use itertools::Itertools;

use super::Sequence;
use super::writer::Writer;
use crate::group::{Error, NEGLIGIBLE_BYTES};
use crate::model::algebra::Turn;
use crate::model::error::too_large;
use crate::model::{Mechanism, Piece, Puzzle, Source, State};
use crate::search::{self, OptimalSearch, Path};

/// The search's data grows as the moves times the pieces.
const MOST_MOVED_PIECES: usize = 1 << 20;
/// The advice for a refusal is so many times what was seen not to fit, as more tables follow.
const MOVE_TABLE_FACTOR: f64 = 3.0;

pub struct SearchTable {
    pub optimal: OptimalSearch,
    /// The ways to hold the solved puzzle.
    pub holds: usize,
    /// The memory that it takes beside the pruning table.
    pub fixed_bytes: usize,
    /// No fewer than the states that the moves reach.
    pub arrangements: f64,
    mechanism: Arc<Mechanism>,
    goal: Vec<Vec<Piece>>,
    /// No move, and then each one that is free at both ends.
    free: Vec<Option<usize>>,
}

/// Some states as the search takes them: each after each free turn.
pub struct Starts {
    pieces: Vec<Vec<Piece>>,
    /// For each, which state it comes from, and the free move.
    origins: Vec<(usize, Option<usize>)>,
}

impl SearchTable {
    /// Refuses a puzzle whose moves alone would take more than three quarters of `memory`.
    pub fn new(
        Writer { puzzle, metric, free }: Writer,
        memory: usize,
    ) -> Result<SearchTable, Error> {
        let moved = puzzle.alphabet.moves().len() * puzzle.slots.len();
        let refusal = || too_large("this puzzle has too many moves and pieces to be searched");
        let fit = |bytes: usize| match bytes <= NEGLIGIBLE_BYTES.max(memory / 4 * 3) {
            true => Ok(bytes),
            false => Err(refusal().needing(bytes as f64 * MOVE_TABLE_FACTOR, memory)),
        };
        if moved > MOST_MOVED_PIECES {
            return Err(refusal().into());
        }
        let mechanism_bytes = fit(moved * size_of::<Source>())?;
        let mechanism = Arc::new(puzzle.mechanism());
        let turns = mechanism.moves.iter().positions(|m| Some(m.generator) == free).map(Some);
        let free = [None].into_iter().chain(turns).collect_vec();

        let recoloured = puzzle.recolourings(puzzle.goal());
        let goal =
            recoloured.iter().filter_map(|goal| mechanism.pieces(goal)).unique().collect_vec();
        let ends = goal.iter().cartesian_product(&free);
        let ends = ends.map(|(goal, &turn)| after(&mechanism, goal, turn)).unique().collect_vec();
        let optimal = OptimalSearch::new(mechanism.clone(), metric, &ends, memory);
        Ok(SearchTable {
            fixed_bytes: fit(mechanism_bytes + optimal.fixed_bytes())?,
            // Rounding must not take it below the true count.
            arrangements: (mechanism.arrangement_bits() + 1e-9).exp2(),
            holds: goal.len(),
            optimal,
            mechanism,
            goal,
            free,
        })
    }

    /// `None` if every state has a piece where the moves cannot take it. A cube may be solved in
    /// any hold, so it is taken in the first colouring that fits the moves.
    pub fn starts(&self, puzzle: &Puzzle, states: &[State]) -> Option<Starts> {
        let mut starts = Starts { pieces: Vec::new(), origins: Vec::new() };
        for (index, state) in states.iter().enumerate() {
            let recoloured =
                || puzzle.recolourings(state).iter().find_map(|s| self.mechanism.pieces(s));
            let Some(pieces) = self.mechanism.pieces(state).or_else(recoloured) else { continue };
            for &turn in &self.free {
                starts.pieces.push(after(&self.mechanism, &pieces, turn));
                starts.origins.push((index, turn));
            }
        }
        (!starts.pieces.is_empty()).then_some(starts)
    }

    pub fn turn(&self, index: usize) -> Turn {
        self.mechanism.moves[index].turn()
    }

    /// Replays a path, and writes it with its free turns.
    pub fn written(&self, writer: Writer, starts: &Starts, path: &Path) -> Result<Sequence, Error> {
        let end = after(&self.mechanism, &starts.pieces[path.start], path.moves.iter().copied());
        let arrives = |&&turn: &&_| self.goal.contains(&after(&self.mechanism, &end, turn));
        let last = *self.free.iter().find(arrives).ok_or(Error::WrongAnswer)?;
        let free = [starts.origins[path.start].1, last].map(|m| m.map(|index| self.turn(index)));
        Ok(writer.sequence(free, &path.moves.iter().map(|&index| self.turn(index)).collect_vec()))
    }
}

impl Starts {
    /// As the search takes them. `free` is the generator whose turns are free.
    pub fn for_search(&self, free: Option<usize>) -> search::Starts<'_> {
        search::Starts { states: &self.pieces, free }
    }

    /// Which of the states a path solves.
    pub fn state_of(&self, path: &Path) -> usize {
        self.origins[path.start].0
    }
}

fn after(
    mechanism: &Mechanism,
    pieces: &[Piece],
    moves: impl IntoIterator<Item = usize>,
) -> Vec<Piece> {
    moves.into_iter().fold(pieces.to_vec(), |pieces, index| mechanism.turned(&pieces, index))
}
