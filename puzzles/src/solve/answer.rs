//! Answers, as they are written.

use std::fmt;

use itertools::Itertools;

use super::GoalColour;
use crate::cube2::search::Cost;
use crate::robot::Plan;

/// What is found for one state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The best solution that was found.
    pub best: Sequence,
    /// The rest, best first, if more than one was asked for.
    pub others: Vec<Sequence>,
    /// Whether it is proved that none is better.
    pub optimal: bool,
    /// Whether a time limit or a cancellation cut the search short. The answer then solves the
    /// state, but may be longer than was asked, and a list may lack some solutions.
    pub incomplete: bool,
    /// Whether `best` is the scramble undone, because the search found nothing as short.
    pub from_scramble: bool,
    /// A robot's actions, if one was named. The moves of `best` are then their effects.
    pub plan: Option<Plan>,
}

impl Answer {
    /// One solution.
    pub fn new(moves: String, length: usize, optimal: bool) -> Answer {
        Answer::of(Sequence::spelt(moves, length, [false; 2]), Vec::new(), optimal)
    }

    /// The solutions of a search that ran to its end.
    pub fn of(best: Sequence, others: Vec<Sequence>, optimal: bool) -> Answer {
        Answer { best, others, optimal, incomplete: false, from_scramble: false, plan: None }
    }

    /// The same answer, from a search that was cut short.
    pub fn cut_short(self) -> Answer {
        Answer { incomplete: true, ..self }
    }

    /// Every solution, best first.
    pub fn solutions(&self) -> impl Iterator<Item = &Sequence> + Clone {
        std::iter::once(&self.best).chain(&self.others)
    }
}

/// Moves that solve a state. It displays with its free turns in brackets, and with any rotation
/// as a comment: `(U) R U R' (U2) // then x'`. If a goal's colour was chosen, it displays as a cuber
/// makes it, with a rotation first: `z2 R U F'`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence {
    moves: String,
    length: usize,
    cost: Option<Cost>,
    /// Whether the first move is free, and the last.
    free: [bool; 2],
    rotation: &'static str,
    /// The goal's colour, the rotation that brings it to the bottom, and the moves after that.
    gripped: Option<Box<(GoalColour, String, Sequence)>>,
}

impl Sequence {
    /// `free` says whether the first move is left out of `length`, and the last.
    pub fn spelt(moves: String, length: usize, free: [bool; 2]) -> Sequence {
        Sequence { moves, length, cost: None, free, rotation: "", gripped: None }
    }

    /// The same moves, with their price.
    pub fn priced(self, cost: Option<Cost>) -> Sequence {
        Sequence { cost, ..self }
    }

    /// The same moves, after which this rotation shows the pattern.
    pub fn followed_by(self, rotation: &'static str) -> Sequence {
        Sequence { rotation, ..self }
    }

    /// These moves follow `rotation`, and `moves` do the same without it.
    pub(super) fn regripped(self, colour: GoalColour, rotation: &str, moves: String) -> Sequence {
        let plain = Sequence::spelt(moves, self.length, self.free);
        Sequence { gripped: Some(Box::new((colour, rotation.into(), self))), ..plain }
    }

    /// The colour that the goal is built on, if one was chosen.
    pub fn colour(&self) -> Option<GoalColour> {
        self.gripped.as_ref().map(|gripped| gripped.0)
    }

    /// The rotation that brings that colour to the bottom, and the same moves in that grip.
    pub fn gripped(&self) -> Option<(&str, &str)> {
        self.gripped.as_deref().map(|(_, rotation, held)| (rotation.as_str(), held.moves()))
    }

    /// Every move, parted by spaces.
    pub fn moves(&self) -> &str {
        &self.moves
    }

    /// Its length in the metric, without the free turns.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Its price, if prices were set.
    pub fn cost(&self) -> Option<f64> {
        self.cost.map(Cost::value)
    }

    /// The rotation that must follow for a cube to look like its pattern. It is usually empty.
    pub fn rotation(&self) -> &'static str {
        self.rotation
    }

    /// The moves, with the free ones in brackets.
    fn bracketed(&self) -> impl fmt::Display {
        let count = self.moves.split(' ').count();
        self.moves.split(' ').enumerate().format_with(" ", move |(place, name), write| {
            match (self.free[0] && place == 0) || (self.free[1] && place + 1 == count) {
                true => write(&format_args!("({name})")),
                false => write(&name),
            }
        })
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((_, rotation, held)) = self.gripped.as_deref() {
            return f.write_str(format!("{rotation} {held}").trim());
        }
        match self.free {
            [false, false] => f.write_str(&self.moves)?,
            _ => self.bracketed().fmt(f)?,
        }
        match (self.rotation, self.moves.is_empty()) {
            ("", _) => Ok(()),
            (rotation, true) => write!(f, "// hold it after {rotation}"),
            (rotation, false) => write!(f, " // then {rotation}"),
        }
    }
}
