//! Any permutation puzzle, solved by parity, commutators and conjugates.
//!
//! A [`Puzzle`] is a set of moves that permute pieces; `kinds` builds one from a cube's size, a
//! Twiddle ID or a definition file. Everything else works on any puzzle. A [`Group`] splits it into
//! orbits and looks for each orbit's pure 3-cycles (`commutators`). What those cannot change is the
//! `quotient`, which is small enough for a stabiliser `chain`. A solution fixes the quotient and
//! places the easy pieces (`placing`), then leaves the rest to commutators.

mod algebra;
mod analysis;
mod chain;
mod commutators;
mod error;
mod invariants;
mod kinds;
mod orbit;
mod placing;
mod puzzle;
mod quotient;
mod search;
mod solve;
mod structure;
#[cfg(test)]
mod tests;
mod three_cycles;

pub use analysis::{Analysis, Cycle};
pub use error::Error;
pub use puzzle::{NamedState, Puzzle, State};
pub use solve::{Method, Solution, Step, StepKind};
pub use structure::{Commutator, Group, Info, OrbitInfo};
pub use three_cycles::ThreeCycles;
