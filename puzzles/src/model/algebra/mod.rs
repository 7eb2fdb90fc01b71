//! Permutations, and the words that produce them. Nothing here knows of any one puzzle.
//!
//! A *slot* is a place for a piece. It has a *point* for each way that the piece can lie there,
//! like a corner's three stickers. Moves permute points, so twists need no arithmetic of their own.

mod action;
mod generator;
mod layout;
mod perm;
mod word;

pub use action::{Action, Motion};
pub use generator::{Generator, Spelling};
pub use layout::Layout;
pub use perm::Perm;
pub use word::{Alphabet, Tally, Turn, inverse};

/// The number of a point.
pub type Point = u16;

/// What a point shows. Points that cannot be told apart show the same colour.
pub type Colour = u16;
