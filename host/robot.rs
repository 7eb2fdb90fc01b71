//! Cube robots: plans in a machine's own actions, from a file that describes it.
//!
//! ```
//! use permafrost::solve::{Options, Search};
//! use permafrost::{Device, Settings, Solver, robot};
//!
//! let mut options = Options::default();
//! options.robot = Some(robot::open("flip-and-spin")?);
//! let mut search = Search::new(&"2x2x2".parse()?, options)?;
//! let start = search.state("D")?;
//!
//! let answer = Solver::new(Settings::new(Device::Cpu)).solve(&mut search, start)?.solution;
//! let names: Vec<_> = answer.plan.unwrap().actions.into_iter().map(|action| action.name).collect();
//! assert_eq!(names, ["turn-left", "spin-middle"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::Path;

use itertools::Itertools;
use permafrost_puzzles::message::quote;
pub use permafrost_puzzles::robot::{Action, Plan, Robot};
use permafrost_puzzles::robot::{Planner, Size};

use crate::Error;
use crate::input::read_text;

/// The built-in robot of this name, or else the one that this file describes.
pub fn open(name: &str) -> Result<Robot, Error> {
    match Robot::named(name) {
        Some(robot) => Ok(robot),
        None if Path::new(name).exists() => read_text(Path::new(name))?.parse().map_err(
            |error: permafrost_puzzles::model::Error| {
                Error::BadInput(error.message().about(quote(name)))
            },
        ),
        None => Err(Error::bad_input(format_args!(
            "no robot or file is called {}; give a robot file, or one of {}",
            quote(name),
            Robot::names().join(", ")
        ))),
    }
}

/// Says why a robot can solve neither every 2x2x2 nor every 3x3x3, if that is so.
pub fn check(robot: &Robot) -> Result<(), Error> {
    let planner = Planner::new(robot, Size::Three);
    planner.or_else(|cause| Planner::new(robot, Size::Two).map_err(|_| cause))?;
    Ok(())
}

/// A robot as a header for the C client's planner.
pub fn c_header(robot: &Robot) -> Result<String, Error> {
    Ok(Planner::new(robot, Size::Three)?.c_header()?)
}
