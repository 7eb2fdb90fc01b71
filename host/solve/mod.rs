//! Short answers for any [`Puzzle`](crate::Puzzle), random states, and counts by distance.
//!
//! ```
//! use permafrost::solve::{Options, Search};
//! use permafrost::{Device, Puzzle, Settings, Solver};
//!
//! let skewb: Puzzle = "skewb".parse()?;
//! let mut search = Search::new(&skewb, Options::default())?;
//! let start = search.state("R U L'")?;
//!
//! let answer = Solver::new(Settings::new(Device::Cpu)).solve(&mut search, start)?.solution;
//! assert_eq!((answer.best.moves(), answer.optimal), ("L U' R'", true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every request travels one way. A text becomes a [`Start`]. The [`Options`] choose a strategy on
//! the CPU, and an engine on a chip. Whichever answers, the answer is replayed against the question.

pub(crate) mod chip;
mod display;
mod options;
mod problem;
mod reading;
mod scramble;
mod search;
mod solutions;
mod store;
mod strategy;

pub use options::{MoveSet, Options, Pattern};
pub use permafrost_puzzles::cube2::search::Prices;
pub use permafrost_puzzles::model::{Goal, Metric};
pub use permafrost_puzzles::solve::{Answer, GoalColour, Sequence};
pub use reading::Start;
pub use scramble::Draw;
pub use search::Search;
