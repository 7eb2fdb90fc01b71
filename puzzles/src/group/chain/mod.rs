//! Stabiliser chains: fix one piece, then the next with moves that keep the first, and so on.

mod sims;
mod words;

pub use sims::Chain;
pub use words::{Word, WordTable};
