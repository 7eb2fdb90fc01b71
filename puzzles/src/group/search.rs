//! Optimal answers, by searching from the state and from the goal until the two meet.

use crate::group::ball::{Ball, Turns};
use crate::model::algebra::{Turn, inverse};
use crate::model::cube::moves::layer;
use crate::model::{Puzzle, State};
use crate::watch::{Stopped, Watch};

/// A shortest solution, unless finding it means holding more than `budget` colours.
pub fn shortest(
    puzzle: &Puzzle,
    state: &State,
    budget: usize,
    watch: &Watch,
) -> Result<Option<Vec<Turn>>, Stopped> {
    let limit = budget / state.goal.len();
    let mut moves = puzzle.alphabet.moves();
    let mut goals = vec![state.goal.clone()];
    match puzzle.cube_size().filter(|_| puzzle.turns_freely() && !puzzle.is_aimed()) {
        // A 2x2x2 keeps its DBL corner still, since L is just R with the cube held another way.
        Some(2) => moves.retain(|turn| layer(2, turn.generator).is_near()),
        _ if puzzle.cube().is_some() => {
            goals =
                puzzle.recolourings(puzzle.goal()).into_iter().map(|goal| goal.colours).collect();
        }
        _ => {}
    }
    let around = |starts| Ball::new(Turns { action: &puzzle.action, moves: moves.clone() }, starts);
    let mut sides = [vec![state.colours.clone()], goals].map(around);
    let mut grown = 0;
    let mut has_room = true;
    loop {
        // The balls were apart before this rim was added, so any meeting is a shortest one.
        let (near, far) = (&sides[grown], &sides[1 - grown]);
        let meet = |index| Some([index, far.find(near.state(index))?]);
        if let Some(meeting) = near.rim().find_map(meet) {
            let [there, back] = [0, 1].map(|side| sides[side].word(meeting[side ^ grown]));
            return Ok(Some(puzzle.alphabet.word(there.into_iter().chain(inverse(&back)))));
        }
        if !has_room || near.rim().is_empty() {
            return Ok(None);
        }
        watch.check()?;
        grown = usize::from(sides[1].rim().len() < sides[0].rim().len());
        let room = limit.saturating_sub(sides[1 - grown].size());
        has_room = sides[grown].grow(room);
    }
}
