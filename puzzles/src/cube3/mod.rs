//! Short solutions of the 3x3x3, by Kociemba's two phases.
//!
//! Phase 1 orients every piece and brings four edges into the slice between U and D. Phase 2 then
//! solves the cube with U, D, R2, L2, F2 and B2. Longer first phases then bring shorter totals.
//!
//! [`solve`] gives the best solutions for a [`Request`], [`Solutions`] gives them one at a time, and
//! [`enumerate`] shows very many to a caller that has costs of its own.

mod coordinates;
mod cubie;
mod enumerate;
mod exact;
mod fill;
mod filter;
mod meter;
mod motion;
mod moves;
mod paths;
mod permutation;
mod phase;
mod phase1;
mod phase1_tables;
mod phase2_tables;
mod phase_tree;
mod premoves;
mod pruning;
pub mod reference;
mod request;
mod shortlist;
mod solution;
mod solutions;
mod solve;
mod symmetry;
mod tables;
#[cfg(test)]
mod tests;
mod tuning;
mod turn;
mod two_phase;
mod view;

pub use cubie::{Cubie, Flaw};
pub use enumerate::{Visitor, enumerate};
pub use request::{BestSolutions, Failure, Request};
pub use solution::Solution;
pub use solutions::Solutions;
pub use solve::solve;
pub use symmetry::Symmetry;
pub use tables::{Size, Tables};
pub use turn::FaceTurn;
pub use two_phase::Phase1;
