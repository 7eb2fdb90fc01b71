//! Permutations and combinations that hand over the remnant: the items that were not chosen.
//!
//! [`Arrangements`] visits them. [`Conditions`] are what `permafrost arrange --where` prunes with.

mod arrangements;
mod conditions;
mod formula;
mod number;
mod parser;
#[cfg(test)]
mod tests;
mod token;

pub use arrangements::{Arrangement, Arrangements};
pub use conditions::Conditions;
pub use number::Inexact;
