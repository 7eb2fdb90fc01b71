//! One puzzle and goal, made ready to search: what its moves reach, and its table.

use std::sync::Mutex;

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::{Answer, Request, Sequence};
use crate::group::{Error, Group, Method, Reach};
use crate::model::algebra::Turn;
use crate::model::error::{too_large, unsolvable};
use crate::model::{Mechanism, Piece, Puzzle, State};
use crate::search::{Optimal, Path, Setup, Wanted};
use crate::watch::Watch;

/// The search's data grows as the moves times the pieces.
const MOST_MOVED_PIECES: usize = 1 << 20;

pub struct PreparedPuzzle {
    pub puzzle: Puzzle,
    pub reach: Reach,
    /// `None` for a puzzle that is too large even to begin on.
    table: Option<Table>,
    quarter_turns: bool,
    /// Group solvers that no thread is using.
    groups: Mutex<Vec<Group>>,
}

pub struct Table {
    pub mechanism: Mechanism,
    pub optimal: Optimal,
    /// The ways to hold the solved puzzle.
    pub holds: usize,
    goal: Vec<Vec<Piece>>,
    /// No turn, and then each one that is free at both ends.
    free: Vec<Option<usize>>,
}

/// A state as the search takes it: after each free turn.
pub struct Starts(Vec<Vec<Piece>>);

impl PreparedPuzzle {
    /// `free` is the generator whose turns are free at both ends.
    pub fn new(
        puzzle: Puzzle,
        request: &Request,
        free: Option<usize>,
    ) -> Result<PreparedPuzzle, Error> {
        let reach = Reach::new(&puzzle)?;
        let fits = puzzle.alphabet.moves().len() * puzzle.slots.len() <= MOST_MOVED_PIECES;
        let states = reach.count().to_f64().unwrap_or(f64::INFINITY);
        let table = fits.then(|| Table::new(&puzzle, states, request, free));
        Ok(PreparedPuzzle {
            puzzle,
            reach,
            table,
            quarter_turns: request.quarter_turns,
            groups: Mutex::default(),
        })
    }

    pub fn table(&self) -> Result<&Table, Error> {
        let refusal =
            || too_large("this puzzle has too many moves and pieces to be searched").into();
        self.table.as_ref().ok_or_else(refusal)
    }

    /// The group solver's turns, which are seldom the fewest.
    pub fn long_word(&self, state: &State, watch: &Watch) -> Result<Vec<Turn>, Error> {
        let idle = self.groups.lock().expect("no solver panics").pop();
        let mut group = idle.map_or_else(|| Group::new(self.puzzle.clone(), watch), Ok)?;
        let method = if self.table.is_some() { Method::Commutator } else { Method::Auto };
        let solution = group.solve(state, method, watch);
        self.groups.lock().expect("no solver panics").push(group);
        self.word(&solution?.moves)
    }

    /// The turns of an answer's text.
    pub fn word(&self, moves: &str) -> Result<Vec<Turn>, Error> {
        let alphabet = &self.puzzle.alphabet;
        let named = alphabet.moves().into_iter().map(|turn| (alphabet.spell(&[turn]), turn));
        let named: foldhash::HashMap<_, _> = named.collect();
        moves
            .split_whitespace()
            .map(|name| named.get(name).copied().ok_or(Error::WrongAnswer))
            .collect()
    }

    pub fn long_answer(&self, state: &State, watch: &Watch) -> Result<Answer, Error> {
        let word = self.long_word(state, watch)?;
        let length = match self.quarter_turns {
            true => word.iter().map(|turn| turn.amount.unsigned_abs() as usize).sum(),
            false => word.len(),
        };
        Ok(Answer::new(self.puzzle.alphabet.spell(&word), length, false))
    }

    /// A cube may be solved in any hold, so it is taken in the first colouring that fits the moves.
    pub fn starts(&self, table: &Table, state: &State) -> Result<Starts, Error> {
        let recoloured =
            || self.puzzle.recolourings(state).iter().find_map(|s| table.mechanism.pieces(s));
        let pieces = table.mechanism.pieces(state).or_else(recoloured);
        let pieces =
            pieces.ok_or_else(|| unsolvable("a piece is where the moves cannot take it"))?;
        Ok(Starts(table.free.iter().map(|&turn| table.after(&pieces, turn)).collect()))
    }
}

impl Table {
    fn new(puzzle: &Puzzle, states: f64, request: &Request, free: Option<usize>) -> Table {
        let mechanism = puzzle.mechanism();
        let all = mechanism.moves.iter();
        let moves =
            all.clone().positions(|m| !request.quarter_turns || m.amount.abs() == 1).collect();
        let turns = all.positions(|m| Some(m.generator) == free).map(Some);
        let free = [None].into_iter().chain(turns).collect_vec();

        let recoloured = puzzle.recolourings(puzzle.goal());
        let goal =
            recoloured.iter().filter_map(|goal| mechanism.pieces(goal)).unique().collect_vec();
        let ends = goal.iter().cartesian_product(&free).map(|(goal, turn)| match turn {
            Some(turn) => mechanism.turned(goal, *turn),
            None => goal.clone(),
        });
        let (holds, memory) = (goal.len(), request.memory);
        let setup =
            Setup { moves, goals: ends.unique().collect(), states: states * holds as f64, memory };
        Table { optimal: Optimal::new(&mechanism, setup), mechanism, holds, goal, free }
    }

    fn after(&self, pieces: &[Piece], moves: impl IntoIterator<Item = usize>) -> Vec<Piece> {
        moves
            .into_iter()
            .fold(pieces.to_vec(), |pieces, index| self.mechanism.turned(&pieces, index))
    }

    pub fn turn(&self, index: usize) -> Turn {
        Turn::new(self.mechanism.moves[index].generator, self.mechanism.moves[index].amount)
    }

    pub fn paths(
        &self,
        starts: &Starts,
        wanted: Wanted,
        watch: &Watch,
    ) -> Result<Vec<Path>, Error> {
        let free = self.free.last().copied().flatten().map(|index| self.turn(index).generator);
        Ok(self.optimal.paths(&starts.0, Wanted { free, ..wanted }, watch)?)
    }

    /// Replays a path, and writes it with its free turns.
    pub fn written(
        &self,
        puzzle: &Puzzle,
        starts: &Starts,
        path: &Path,
    ) -> Result<Sequence, Error> {
        let end = self.after(&starts.0[path.start], path.moves.iter().copied());
        let last = self.free.iter().find(|&&turn| self.goal.contains(&self.after(&end, turn)));
        let free = [self.free[path.start], *last.ok_or(Error::WrongAnswer)?];
        let word = path.moves.iter().map(|&index| self.turn(index)).collect_vec();
        let free = free.map(|index| index.map(|index| self.turn(index)));
        Ok(Sequence::new(&puzzle.alphabet, free, &word, word.len()))
    }
}
