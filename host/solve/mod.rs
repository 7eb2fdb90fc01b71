//! Short answers for any [`Puzzle`](crate::Puzzle), random states, and counts by distance.
//!
//! ```
//! use permafrost::solve::{Options, Search};
//! use permafrost::{Device, Puzzle, Settings, Solver};
//!
//! let skewb: Puzzle = "skewb".parse()?;
//! let mut search = Search::new(&skewb, Options::default())?;
//! let state = search.state("R U L'")?;
//!
//! let answer = Solver::new(Settings::new(Device::Cpu)).solve(&mut search, state)?.solution;
//! assert_eq!((answer.best.moves(), answer.optimal), ("L U' R'", true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compiled;
mod display;
mod layout;
mod options;
mod pocket;
mod register;
mod rubik;
mod search;
mod store;
pub(crate) mod two_phase;

pub use options::Options;
pub use permafrost_puzzles::model::Goal;
pub use permafrost_puzzles::solve::{Answer, Sequence};
pub(crate) use search::Route;
pub use search::Search;
