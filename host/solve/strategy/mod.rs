//! The ways in which the CPU answers.
//!
//! Each strategy is given the whole [`Problem`], and takes it only if it can keep every option.
//! Each names all the fields of `Options` where it decides, so a new option does not compile until
//! every strategy keeps it or turns it down.

mod general;
mod planning;
mod table;
mod table_goal;
mod two_phase;

use std::sync::Arc;

pub use general::General;
pub use planning::Planning;
pub use table::Table;
pub use table_goal::Job;
pub use two_phase::TwoPhase;

use super::problem::Problem;
use crate::{Error, Puzzle};

pub enum Strategy {
    /// A robot's plan: the quickest of the solutions that another search lists.
    Robot(Box<Planning>),
    /// Every state of the 2x2x2.
    Table(Box<Table>),
    /// The whole 3x3x3, by five or six faces.
    TwoPhase(Arc<TwoPhase>),
    /// Any puzzle: the optimal search where it reaches, and the group solver beyond.
    General,
}

impl Strategy {
    /// The fastest strategy that keeps every option, or why there is none. `puzzle` is the
    /// problem's, before the options cut it down.
    pub fn choose(
        puzzle: &Puzzle,
        problem: &Arc<Problem>,
        two_phase: Option<&Arc<TwoPhase>>,
    ) -> Result<Strategy, Error> {
        if let Some(robot) = &problem.options.robot {
            Ok(Strategy::Robot(Box::new(Planning::new(puzzle, robot, &problem.options)?)))
        } else if let Ok(table) = Table::new(problem)? {
            Ok(Strategy::Table(Box::new(table)))
        } else if let Some(two_phase) = two_phase.filter(|it| it.keeps_options()) {
            if two_phase.has_other_moves {
                General::check(problem)?;
            }
            Ok(Strategy::TwoPhase(two_phase.clone()))
        } else {
            General::check(problem).map(|()| Strategy::General)
        }
    }
}
