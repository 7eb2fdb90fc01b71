//! Answers, as they are written.

use std::fmt;

use itertools::Itertools;

use crate::model::algebra::{Alphabet, Turn};

/// What is found for one state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The shortest solution that was found.
    pub best: Sequence,
    /// The rest, shortest first, if all were asked for.
    pub others: Vec<Sequence>,
    /// Whether it is proved that none is shorter.
    pub optimal: bool,
}

impl Answer {
    #[doc(hidden)]
    pub fn new(moves: String, length: usize, optimal: bool) -> Answer {
        Answer { best: Sequence { moves, length, free: [false; 2] }, others: Vec::new(), optimal }
    }

    /// The same moves, where a U turn at either end is free and a half turn counts `half_turn`.
    #[doc(hidden)]
    pub fn with_free_ends(mut self, half_turn: usize) -> Answer {
        let Sequence { moves, length, free } = &mut self.best;
        let mut names = moves.split(' ');
        for (is_free, name) in free.iter_mut().zip([names.next(), names.next_back()]) {
            *is_free = name.is_some_and(|name| name.starts_with('U'));
            *length -= usize::from(*is_free) * if name == Some("U2") { half_turn } else { 1 };
        }
        Answer { optimal: false, ..self }
    }
}

/// Moves that solve a state. It displays with its free turns in brackets: `(U) R U R' (U2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence {
    moves: String,
    length: usize,
    /// Whether the first move is free, and the last.
    free: [bool; 2],
}

impl Sequence {
    pub(super) fn new(
        alphabet: &Alphabet,
        free: [Option<Turn>; 2],
        word: &[Turn],
        length: usize,
    ) -> Sequence {
        // Two quarter turns are written as a half turn.
        let runs = word.chunk_by(|a, b| a.generator == b.generator);
        let merged =
            runs.map(|run| Turn::new(run[0].generator, run.iter().map(|t| t.amount).sum()));
        let word = free[0].into_iter().chain(merged).chain(free[1]).collect_vec();
        Sequence { moves: alphabet.spell(&word), length, free: free.map(|turn| turn.is_some()) }
    }

    /// Every move, parted by spaces.
    pub fn moves(&self) -> &str {
        &self.moves
    }

    /// Its length in the metric, without the free turns.
    pub fn length(&self) -> usize {
        self.length
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.moves.split(' ').count();
        let names = self.moves.split(' ').enumerate().format_with(" ", |(place, name), write| {
            match (self.free[0] && place == 0) || (self.free[1] && place + 1 == count) {
                true => write(&format_args!("({name})")),
                false => write(&name),
            }
        });
        write!(f, "{names}")
    }
}
