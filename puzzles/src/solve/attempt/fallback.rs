//! Answers that are not proved shortest, from the group solver or what stands in for it.

use super::Attempt;
use crate::group::Error;
use crate::model::State;
use crate::model::algebra::Turn;
use crate::solve::{Request, Sequence};

/// The most first moves after which the fallback is tried, to meet a length or to fill a list.
const MOST_VARIANTS: usize = 64;
/// Those after which a [`Fallback`](super::Fallback) is always tried, as it is quick.
const QUICK_VARIANTS: usize = 19;

impl Attempt<'_> {
    /// Finds answers that are not proved shortest. Each variant makes other first moves, and so
    /// gets another answer.
    pub(super) fn fall_back(&mut self) -> Result<(), Error> {
        let Request { solutions, search_time, slack, .. } = *self.request;
        let is_settled = slack.is_none() && solutions <= 1 && self.is_proved();
        if is_settled || self.prepared.puzzle.has_illegal_states() {
            return Ok(());
        }
        let solvable = self.solvable()?;
        // A cube's first moves are the U turns, which may be free.
        let least = match (self.fallback, self.prepared.free) {
            (Some(_), _) => QUICK_VARIANTS,
            (None, free) => free.map_or(1, |_| 4),
        };
        let (mut task, moves) = (None, self.prepared.puzzle.alphabet.moves());
        loop {
            let is_wanting = self.shortest_known().is_none_or(|n| n > self.request.longest())
                || self.searched.len() + self.unproved.len() < solutions;
            // The other half of the time goes to the optimal search.
            let has_time = search_time.is_some_and(|time| self.began.elapsed() < time / 2);
            if !(self.variants < least || has_time || (is_wanting && self.variants < MOST_VARIANTS))
            {
                return Ok(());
            } else if self.variants >= least {
                task.get_or_insert_with(|| self.watch.task("looking for shorter answers"));
            }
            for &index in &solvable {
                let found =
                    (index, self.variant(&self.states[index], nth_word(&moves, self.variants))?);
                if !self.searched.contains(&found) && !self.unproved.contains(&found) {
                    self.unproved.push(found);
                }
            }
            self.unproved.sort_by_key(|(_, sequence)| sequence.length());
            self.unproved.truncate(solutions.max(1));
            self.variants += 1;
        }
    }

    /// A solution that the fallback finds after `first`.
    fn variant(&self, state: &State, first: Vec<Turn>) -> Result<Sequence, Error> {
        let (prepared, puzzle) = (self.prepared, &self.prepared.puzzle);
        let mut turned = State::new(state.colours.clone(), state.goal.clone());
        puzzle.action.apply(&first, &mut turned.colours);
        if puzzle.turns_freely() && !puzzle.is_aimed() {
            turned = puzzle.after(&turned, "")?;
        }
        self.watch.check()?;
        let rest = match self.fallback.and_then(|solve| solve(&turned, &self.watch)) {
            Some(moves) => prepared.word(&moves)?,
            None => prepared.group_word(&turned, &self.watch)?,
        };
        let word = puzzle.alphabet.word(first.into_iter().chain(rest));
        prepared.writer().replayed(state, word, usize::MAX).ok_or(Error::WrongAnswer)
    }
}

/// The words over `moves`, shortest first, by number.
fn nth_word(moves: &[Turn], mut number: usize) -> Vec<Turn> {
    let mut word = Vec::new();
    while number > 0 && !moves.is_empty() {
        word.push(moves[(number - 1) % moves.len()]);
        number = (number - 1) / moves.len();
    }
    word
}
