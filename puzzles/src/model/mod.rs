//! What a permutation puzzle is: pieces, the moves that permute them, a goal and a notation.
//!
//! A [`Puzzle`] comes from a name or a definition file, and reads texts as [`State`]s. Its
//! [`Mechanism`] is the same puzzle as plain data, for searches and for gateware. Nothing here solves.

pub(crate) mod algebra;
mod builtin;
mod choice;
pub mod cube;
mod cubes;
mod definition;
pub(crate) mod error;
mod goal;
mod indices;
mod kind;
mod mechanism;
mod metric;
mod named_goal;
mod names;
pub(crate) mod orbit;
mod pattern;
mod pictures;
mod powers;
mod puzzle;
mod replay;
mod script;
mod state;
#[cfg(test)]
mod tests;
mod tetrahedral;
mod twiddle;
mod undo;
mod view;

pub use algebra::Generator;
pub use cube::text::FaceOrder;
pub use error::{Error, ErrorKind, Position};
pub use mechanism::{Illegal, Mechanism, Move, OrbitShape, Piece, Source};
pub use metric::Metric;
pub use named_goal::Goal;
pub use pattern::{Drawing, Pattern, StickerPattern};
pub use puzzle::{NamedState, Puzzle};
pub use replay::Replayer;
pub use state::State;
pub use view::View;
