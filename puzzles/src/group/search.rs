//! Optimal answers, by searching from the state and from the goal until the two meet.

use crate::group::ball::{Ball, Turns};
use crate::model::algebra::{Turn, inverse};
use crate::model::cube::moves::layer;
use crate::model::{Puzzle, State};
use crate::watch::{Stopped, Watch};

/// A shortest solution, unless finding it means holding more than `limit` states.
pub fn shortest(
    puzzle: &Puzzle,
    state: &State,
    limit: usize,
    watch: &Watch,
) -> Result<Option<Vec<Turn>>, Stopped> {
    let mut moves = puzzle.alphabet.moves();
    // A 2x2x2 keeps its DBL corner still, since L is just R with the cube held another way.
    if puzzle.turns_freely() && puzzle.cube_size() == Some(2) {
        moves.retain(|turn| layer(2, turn.generator).is_near());
    }
    let cube = puzzle.cube().filter(|_| !puzzle.has_partial_goal());
    let mut sides = [&state.colours, &state.goal].map(|start| {
        let mut start = start.clone();
        if let Some(cube) = cube {
            cube.regrip(&mut start);
        }
        Ball::new(Turns { action: &puzzle.action, moves: moves.clone(), cube }, vec![start])
    });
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
