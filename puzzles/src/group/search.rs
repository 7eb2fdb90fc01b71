//! Optimal answers, by searching from the state and from the goal until the two meet.

use super::algebra::{Ball, Turn, inverse};
use super::puzzle::{Puzzle, State};

/// A shortest solution, unless finding it means holding more than `budget` colours.
pub fn shortest(puzzle: &Puzzle, state: &State, budget: usize) -> Option<Vec<Turn>> {
    let limit = budget / state.goal.len();
    let mut moves = puzzle.alphabet.moves();
    moves.retain(|turn| puzzle.kind.search_needs(turn.generator));
    let around = |starts| Ball::new(&puzzle.action, moves.clone(), starts);
    let mut sides = [vec![state.colours.clone()], puzzle.kind.search_goals(state)].map(around);
    let mut grown = 0;
    let mut has_room = true;
    loop {
        // The balls were apart before this rim was added, so any meeting is a shortest one.
        let (near, far) = (&sides[grown], &sides[1 - grown]);
        let meet = |index| Some([index, far.find(near.state(index))?]);
        if let Some(meeting) = near.rim().find_map(meet) {
            let [there, back] = [0, 1].map(|side| sides[side].word(meeting[side ^ grown]));
            return Some(puzzle.alphabet.word(there.into_iter().chain(inverse(&back))));
        }
        if !has_room || near.rim().is_empty() {
            return None;
        }
        grown = usize::from(sides[1].rim().len() < sides[0].rim().len());
        let room = limit.saturating_sub(sides[1 - grown].size());
        has_room = sides[grown].grow(room);
    }
}
