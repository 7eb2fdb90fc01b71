//! Short answers for any puzzle: the optimal search where it reaches, and the group solver beyond.

mod answer;
mod attempt;
mod grip;
mod prepared;
mod request;
mod search_table;
mod solver;
#[cfg(test)]
mod tests;
mod writer;

pub use answer::{Answer, Sequence};
pub use attempt::Fallback;
pub use grip::{GoalColour, Grip};
pub use request::{MOST_SLACK, MOST_SOLUTIONS, Request};
pub use solver::GeneralSolver;
pub use writer::undo_scramble;
