//! Short answers for any puzzle: the optimal search where it reaches, and the group solver beyond.

mod answer;
mod prepared;
mod request;
mod solver;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Sequence};
pub use request::{MOST_SLACK, Request};
pub use solver::Solver;
