//! Where each cube should end up.

use std::collections::HashMap;
use std::sync::Arc;

use permafrost_puzzles::cube2::search::{Pattern, PatternError, Target};
use permafrost_puzzles::cube2::{Cube, Held, Labels, Turn, solves};

use crate::error::Error;

#[derive(Default)]
pub enum Goal {
    #[default]
    Solved,
    Step(Arc<Aim>),
    /// What a pattern means depends on how each cube is held.
    Pattern(Pattern, HashMap<Labels, Arc<Aim>>),
}

pub struct Aim {
    target: Target,
    /// The inverse of the target's state, if it has just one.
    undo: Option<Cube>,
}

/// A cube and where it should end up.
pub struct Job {
    pub cube: Cube,
    /// `None` for solved.
    aim: Option<Arc<Aim>>,
}

impl Goal {
    /// A first step of a solve.
    pub fn step(target: Target) -> Goal {
        Goal::Step(Aim::new(target))
    }

    /// Whether every job will have one state to reach.
    pub fn is_one_state(&self) -> bool {
        match self {
            Goal::Solved => true,
            Goal::Step(_) => false,
            Goal::Pattern(pattern, _) => pattern.is_complete(),
        }
    }

    pub fn job(&mut self, held: &Held) -> Result<Job, Error> {
        const AIMS_KEPT: usize = 1024;
        let aim = match self {
            Goal::Solved => None,
            Goal::Step(aim) => Some(aim.clone()),
            Goal::Pattern(pattern, aims) => {
                if !aims.contains_key(&held.labels) {
                    let target = pattern.target(held.labels).map_err(|error| match error {
                        PatternError::ForeignColour(_) => Error::bad_input(error),
                        PatternError::Impossible => Error::no_solution(error),
                    })?;
                    if aims.len() == AIMS_KEPT {
                        aims.clear();
                    }
                    aims.insert(held.labels, Aim::new(target));
                }
                aims.get(&held.labels).cloned()
            }
        };
        Ok(Job { cube: held.cube, aim })
    }
}

impl Aim {
    fn new(target: Target) -> Arc<Aim> {
        let undo = target.only_state().map(|cube| cube.inverse());
        Arc::new(Aim { target, undo })
    }
}

impl Job {
    /// The state to search from. The turns that take C to a single state T are those that solve
    /// T⁻¹C, so a solver that knows only the solved cube can find them.
    pub fn start(&self) -> Cube {
        match self.aim.as_ref().and_then(|aim| aim.undo) {
            Some(undo) => undo.then(&self.cube),
            None => self.cube,
        }
    }

    /// The target to search for from [`Job::start`]; `None` for the solved cube.
    pub fn target(&self) -> Option<&Target> {
        let aim = self.aim.as_ref().filter(|aim| aim.undo.is_none())?;
        Some(&aim.target)
    }

    /// Replays an answer. If it is right, gives the rotation that must follow it, usually none.
    pub fn replay(&self, turns: &[Turn]) -> Option<&'static str> {
        match &self.aim {
            None => solves(turns, &self.cube).then_some(""),
            Some(aim) => aim.target.arrival(&self.cube.after(turns)),
        }
    }
}
