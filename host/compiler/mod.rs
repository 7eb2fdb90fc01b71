//! The puzzle compiler: any [`Puzzle`](crate::Puzzle) as a register machine and a search engine.
//!
//! To solve with one, give a [`solve::Search`](crate::solve::Search) to a [`Solver`](crate::Solver)
//! on a chip. This module is for the gateware itself.
//!
//! ```
//! use permafrost::{Puzzle, compiler::CompiledPuzzle, solve::Options};
//!
//! let skewb: Puzzle = "skewb".parse()?;
//! let verilog = CompiledPuzzle::new(&skewb, &Options::default())?.verilog("skewb");
//! assert!(verilog.contains("module skewb"));
//! # Ok::<(), permafrost::Error>(())
//! ```

mod plans;
mod puzzle;

pub use permafrost_hdl::compiled::Bus;
pub use permafrost_puzzles::search::chip::Word;
pub use puzzle::CompiledPuzzle;
