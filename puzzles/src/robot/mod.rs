//! Cube robots: a state machine whose actions each take a time and have an effect on the cube.
//!
//! A [`Robot`] comes from a file. Its [`Planner`] turns any solution into the quickest [`Plan`]
//! that makes those turns, and a [`Ranking`] keeps the quickest of many solutions.

mod file;
mod header;
mod machine;
mod motion;
mod plan;
mod planner;
mod ranking;
mod routes;
mod search;
#[cfg(test)]
mod tests;

pub use machine::{Action, Robot};
pub use motion::Size;
pub use plan::{Plan, replay};
pub use planner::Planner;
pub use ranking::Ranking;
