//! Searches on the CPU.
//!
//! [`HalfTurnSolver`] answers the usual question quickly. A [`CostTable`] answers any other: it holds the
//! cost from every state to some [`Target`] under some [`Rules`].

mod all;
mod coordinates;
mod cost_table;
mod deepening;
mod flood;
mod half_turn_solver;
mod rules;
mod scrambler;
mod target;
#[cfg(test)]
mod tests;

pub use all::{TooManySolutions, all_solutions};
pub use cost_table::CostTable;
pub use flood::distances;
pub use half_turn_solver::HalfTurnSolver;
pub use rules::{Cost, Prices, Rules, RulesError};
pub use scrambler::Scrambler;
pub use target::Target;
