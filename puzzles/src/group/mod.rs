//! Any permutation puzzle, solved by parity, commutators and conjugates.
//!
//! A [`Group`] splits a puzzle of the model into orbits, and looks for each orbit's pure 3-cycles
//! (`commutators`). What those cannot change is the `quotient`, which is small enough for a
//! stabiliser `chain`. A solution fixes the quotient and places the easy pieces (`placing`), then
//! leaves the rest to commutators.

mod alg;
mod analysis;
mod ball;
mod budget;
mod chain;
mod commutators;
mod facts;
mod invariants;
mod placing;
mod quotient;
mod reach;
mod search;
mod solve;
mod step;
mod structure;
#[cfg(test)]
mod tests;
mod three_cycles;

pub use analysis::Cycle;
pub use budget::Budget;
pub(crate) use budget::NEGLIGIBLE_BYTES;
pub use facts::OrbitInfo;
pub use num_bigint::BigUint;
pub use reach::Reach;
pub use solve::{Error, Group, Method, Solution};
pub use step::{Step, StepKind};
pub use three_cycles::ThreeCycles;
