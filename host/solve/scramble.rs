//! Scrambles that lead to random states.

use itertools::Itertools;
use permafrost_puzzles::group::Reach;
use permafrost_puzzles::model::cube::hold::FACE_LETTERS;
use permafrost_puzzles::solve::Grip;
use rand::RngCore;
use rand::seq::IndexedRandom;

use super::strategy::{Strategy, Table};
use super::{Goal, GoalColour, Search};
use crate::{Error, Watch};

/// Which states a scramble may lead to. Each of them is as likely as any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// Any state that the moves reach, written as a short solution undone.
    #[default]
    Any,
    /// As in competitions: a 2x2x2 at least 4 moves from solved, written in exactly 11.
    Competition,
    /// A 2x2x2 exactly this far from the goal, written in as many moves.
    AtDistance(usize),
    /// A 3x3x3 that meets this goal, to practise what comes after it. With a colour, the scramble
    /// starts with the rotation that brings that colour to the bottom.
    Solved(Goal, Option<GoalColour>),
}

/// Makes one scramble after another.
pub(super) type Scrambler<'a> = Box<dyn FnMut(&mut dyn RngCore) -> Result<String, Error> + 'a>;

impl Search {
    /// A short sequence that leads to a uniformly random state.
    pub fn scramble(&self, rng: &mut impl RngCore, watch: &Watch) -> Result<String, Error> {
        self.scrambler(Draw::Any, watch)?(rng)
    }

    /// A function that makes a scramble each time it is called.
    pub fn scrambler<'a>(&'a self, draw: Draw, watch: &'a Watch) -> Result<Scrambler<'a>, Error> {
        match (&*self.strategy, draw) {
            (_, Draw::Solved(goal, colour)) => self.training_cases(goal, colour, watch),
            (Strategy::Table(table), _) if draw != Draw::Any || self.options().goal.is_some() => {
                table.scrambler(draw, watch)
            }
            (Strategy::TwoPhase(two_phase), Draw::Any) => {
                Ok(Box::new(|mut rng| two_phase.scramble(&mut rng, watch)))
            }
            (_, Draw::Any) => Ok(Box::new(|mut rng| self.general.scramble(&mut rng, watch))),
            _ => Err(Table::refusal("choosing states by their distance needs", &self.problem)),
        }
    }

    fn training_cases<'a>(
        &'a self,
        goal: Goal,
        colour: Option<GoalColour>,
        watch: &'a Watch,
    ) -> Result<Scrambler<'a>, Error> {
        let puzzle = &self.puzzle().0;
        if self.options().goal.is_some() || self.options().to.is_some() {
            return Err(Error::bad_input(
                "a training case scrambles the whole cube, so it takes no other goal",
            ));
        } else if goal.is_in_any_colour() {
            return Err(Error::bad_input("training cases are for the goals of the 3x3x3"));
        }
        let (aimed, reach) = (puzzle.with_goal(goal)?, Reach::new(puzzle, watch.into())?);
        let grips = colour.map_or(Ok(Vec::new()), |it| Grip::all(goal, it, FACE_LETTERS))?;
        Ok(Box::new(move |mut rng| {
            let state = reach.random_meeting(&aimed, &mut rng, watch)?;
            let answer = self.answer(&state.into(), watch)?;
            let inverse = |name: &str| match name.strip_suffix('\'') {
                Some(clockwise) => clockwise.to_owned(),
                None if name.ends_with('2') => name.to_owned(),
                None => format!("{name}'"),
            };
            let moves = answer.best.moves().split_whitespace().rev().map(inverse).join(" ");
            let rotation = grips.choose(rng).map_or("", Grip::rotation);
            Ok(format!("{rotation} {moves}").trim().to_owned())
        }))
    }
}
