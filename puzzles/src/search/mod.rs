//! The one search core: coordinates, distance tables and iterative deepening.
//!
//! A puzzle comes as a [`Space`]. Breadth-first search fills [`Distances`] if its states have an
//! index, and a [`Ball`] if not. [`Deepening`] searches further than either can hold.
//! [`OptimalSearch`] puts them together for any puzzle of the model.

mod ball;
pub mod chip;
mod coordinate;
mod deepening;
mod distances;
mod move_order;
mod numbering;
mod optimal;
mod space;
mod tips;

pub use ball::Ball;
pub use coordinate::Coordinate;
pub use deepening::Deepening;
pub use distances::{Distances, UNREACHED};
pub use optimal::{Limits, OptimalSearch, Path, Starts, TooLarge};
pub use space::{Indexed, Space};
