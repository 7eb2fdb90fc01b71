//! Short solutions of the 3x3x3, by Kociemba's two phases.
//!
//! Phase 1 orients every piece and brings four edges into the slice between U and D. Phase 2 then
//! solves the cube with U, D, R2, L2, F2 and B2. Longer first phases then bring shorter totals.

mod coordinates;
mod cubie;
mod exact;
mod fill;
mod filter;
mod grammar;
mod motion;
mod phase;
pub mod reference;
mod solve;
mod symmetry;
mod tables;
#[cfg(test)]
mod tests;
mod turn;
mod two_phase;
mod view;
mod walk;

pub use cubie::{Cubie, Flaw};
pub use solve::{Aim, Answer, Failure, solve};
pub use symmetry::Symmetry;
pub use tables::{Size, Tables};
pub use turn::FaceTurn;
