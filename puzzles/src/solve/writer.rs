//! From turns to a solution as it is written and counted.

use itertools::Itertools;

use super::{Answer, Request, Sequence};
use crate::model::algebra::Turn;
use crate::model::{Metric, Puzzle, State};

/// A larger cube's pattern gives every sticker.
const LARGEST_PARTIAL_CUBE: usize = 3;

/// The scramble that made `state`, undone and simplified. `None` if the state came from no
/// scramble, or if that does not solve it by allowed moves within the request's `max_length`.
pub fn undo_scramble(puzzle: &Puzzle, state: &State, request: &Request) -> Option<Answer> {
    let writer = Writer { puzzle, metric: request.metric, free: request.check(puzzle).ok()? };
    let best = writer.undone(state, request.longest())?;
    Some(Answer { from_scramble: true, ..Answer::of(best, Vec::new(), false) })
}

/// Writes one puzzle's solutions.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub puzzle: &'a Puzzle,
    pub metric: Metric,
    /// The generator whose turns are free at both ends.
    pub free: Option<usize>,
}

impl Writer<'_> {
    /// `steps` each count one move, and `free` are the turns before and after them.
    pub fn sequence(&self, free: [Option<Turn>; 2], steps: &[Turn]) -> Sequence {
        let generators = self.puzzle.generators();
        let counts_quarters = self.metric == Metric::QuarterTurns;
        // `R R` is written `R2`, except under illegal states: `R2` does not say which way it goes.
        let merges = counts_quarters && !self.puzzle.has_illegal_states();
        let spell_run = |run: &[Turn]| {
            let (generator, amount) = (&generators[run[0].generator], run[0].amount);
            let alias = generator.alias(amount).filter(|_| counts_quarters);
            alias.unwrap_or_else(|| generator.spell(amount * run.len() as i32))
        };
        let runs = steps.chunk_by(|a, b| merges && a == b && a.amount.abs() == 1).map(spell_run);
        let [first, last] = free.map(|turn| turn.map(|t| generators[t.generator].spell(t.amount)));
        let moves = first.into_iter().chain(runs).chain(last).join(" ");
        Sequence::spelt(moves, steps.len(), free.map(|turn| turn.is_some()))
    }

    /// As [`undo_scramble`], with at most `longest` moves.
    pub fn undone(&self, state: &State, longest: usize) -> Option<Sequence> {
        let word = self.puzzle.unscrambling(state)?;
        let simplified = self.replayed(state, self.puzzle.alphabet.word(word.clone()), longest);
        // Merged turns go the short way round, which may be illegal.
        let literal = || self.replayed(state, word, longest);
        simplified.or_else(|| self.puzzle.has_illegal_states().then(literal)?)
    }

    /// The solution that `word` gives, if it solves `state` in at most `longest` moves. It ends as
    /// soon as a partial goal is met.
    pub fn replayed(&self, state: &State, mut word: Vec<Turn>, longest: usize) -> Option<Sequence> {
        let (puzzle, mut end) =
            (self.puzzle, State::new(state.colours.clone(), state.goal.clone()));
        if puzzle.has_partial_goal() && puzzle.cube_size() <= Some(LARGEST_PARTIAL_CUBE) {
            let mut passing = end.clone();
            let is_needed = |&&turn: &&Turn| {
                let is_solved = puzzle.is_solved(&passing);
                puzzle.action.turn(turn, &mut passing.colours);
                !is_solved
            };
            word.truncate(word.iter().take_while(is_needed).count());
        }
        let first = self.free_turn(word.iter()).map(|place| word.remove(place));
        let last = self.free_turn(word.iter().rev()).map(|back| word.remove(word.len() - 1 - back));
        let steps = puzzle.alphabet.steps(&word, self.metric);
        let mut turns = first.iter().chain(&steps).chain(&last);
        let solves = steps.len() <= longest
            && turns.all(|&turn| puzzle.try_turn(turn, &mut end.colours))
            && puzzle.is_solved(&end);
        solves.then(|| self.sequence([first, last], &steps))
    }

    /// The place of a turn of the free generator, if only turns that commute with it come before.
    fn free_turn<'a>(&self, word: impl Iterator<Item = &'a Turn>) -> Option<usize> {
        let (free, commute) = (self.free?, &self.puzzle.alphabet.commute);
        let mut leading = word.take_while(|turn| commute[free][turn.generator]);
        leading.position(|turn| turn.generator == free)
    }
}
