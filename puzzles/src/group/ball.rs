//! Everything within a few turns of a colouring.

use crate::model::algebra::{Action, Colour, Perm, Turn};
use crate::model::cube::geometry::Geometry;
use crate::search::{self, Space};
use crate::watch::{Stopped, Watch};

/// Colourings of an action's points, under some of its turns.
pub struct Turns<'a> {
    pub action: &'a Action,
    pub moves: Vec<Turn>,
    /// Set if they are a cube's, and those that differ only in how it is held count as one.
    pub cube: Option<&'a Geometry>,
}

pub type Ball<'a> = search::Ball<Turns<'a>>;

impl Space for Turns<'_> {
    type State = Vec<Colour>;

    fn moves(&self) -> usize {
        self.moves.len()
    }

    fn after(&self, state: &Vec<Colour>, step: usize) -> Option<Vec<Colour>> {
        let mut state = state.clone();
        self.action.turn(self.moves[step], &mut state);
        if let Some(cube) = self.cube {
            cube.regrip(&mut state);
        }
        Some(state)
    }
}

impl<'a> Ball<'a> {
    /// The `count` permutations with the shortest words, or the whole group if it is smaller.
    pub(super) fn of_perms(
        action: &'a Action,
        moves: Vec<Turn>,
        count: usize,
        watch: &Watch,
    ) -> Result<Ball<'a>, Stopped> {
        let around_identity =
            |moves| Ball::new(Turns { action, moves, cube: None }, vec![action.perm(&[]).0]);
        let mut first = around_identity(moves);
        first.grow(count);
        // A move that repeats another here, or does nothing, is not worth trying again.
        let mut ball = around_identity(first.rim().flat_map(|index| first.word(index)).collect());
        while !ball.rim().is_empty() && ball.widen(count, watch)? {}
        Ok(ball)
    }

    /// A state of a ball of permutations.
    pub(super) fn perm(&self, index: usize) -> Perm {
        Perm(self.state(index).clone())
    }

    /// The moves from a start to a state.
    pub(super) fn word(&self, index: usize) -> Vec<Turn> {
        self.path(index).into_iter().map(|step| self.space().moves[step]).collect()
    }
}
