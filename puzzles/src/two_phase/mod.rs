//! Short solutions of the 3x3x3, by Kociemba's two phases.
//!
//! Phase 1 orients every piece and brings four edges into the slice between U and D. Phase 2 then
//! solves the cube with U, D, R2, L2, F2 and B2.

mod coordinates;
mod cubie;
mod motion;
mod symmetry;
#[cfg(test)]
mod tests;
mod turn;

pub use cubie::{Cubie, Flaw};
pub use symmetry::Symmetry;
pub use turn::FaceTurn;
