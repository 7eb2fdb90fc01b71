//! Where each 2x2x2 should end up, and the replay of its turns.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use permafrost_puzzles::cube2::search::Target;
use permafrost_puzzles::cube2::{Cube, Turn, solves};
use permafrost_puzzles::model::cube::hold::Scheme;

use crate::Error;
use crate::solve::problem::{Problem, SCHEMES_KEPT, impossible_pattern};
use crate::solve::{Goal, Start};

pub enum Aims {
    Solved,
    Step(Arc<Aim>),
    /// What a pattern means depends on how each cube is held.
    Pattern(Mutex<HashMap<Scheme, Arc<Aim>>>),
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

impl Aims {
    /// `None` for a goal that a 2x2x2 does not have.
    pub fn new(problem: &Problem) -> Option<Aims> {
        Some(match problem.options.goal {
            Some(Goal::Face) => Aims::Step(Aim::new(Target::face())),
            Some(Goal::Layer) => Aims::Step(Aim::new(Target::layer())),
            Some(_) => return None,
            None if problem.stickers().is_some() => Aims::Pattern(Mutex::default()),
            None => Aims::Solved,
        })
    }

    #[inline]
    pub fn job(&self, problem: &Problem, start: &Start) -> Result<Job, Error> {
        let cube = start.held(&problem.puzzle)?.cube;
        let aim = match self {
            Aims::Solved => None,
            Aims::Step(aim) => Some(aim.clone()),
            Aims::Pattern(aims) => {
                let mut aims = aims.lock().unwrap_or_else(PoisonError::into_inner);
                let scheme = start.scheme(&problem.puzzle);
                if !aims.contains_key(&scheme) {
                    let drawings = problem.drawings(start)?.unwrap_or_default();
                    let target = Target::drawn(&drawings).ok_or_else(impossible_pattern)?;
                    if aims.len() == SCHEMES_KEPT {
                        aims.clear();
                    }
                    aims.insert(scheme, Aim::new(target));
                }
                aims.get(&scheme).cloned()
            }
        };
        Ok(Job { cube, aim })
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

    /// Replays an answer on the 2x2x2's own plain model, which is as fast as its table. If the
    /// answer is right, this gives the rotation that must follow it.
    pub fn replay(&self, turns: &[Turn]) -> Option<&'static str> {
        match &self.aim {
            None => solves(turns, &self.cube).then_some(""),
            Some(aim) => aim.target.arrival(&self.cube.after(turns)),
        }
    }
}
