//! Solves puzzles on an iCE40 board, in simulation or on the CPU.
//!
//! A [`Solver`] answers a [`Question`] on the [`Device`] that its [`Settings`] name:
//!
//! ```
//! use permafrost::cube::{Cube, Search};
//! use permafrost::{Device, Settings, Solver};
//!
//! // For a flashed board: Device::Usb
//! let mut solver = Solver::new(Settings::new(Device::Sim));
//!
//! let found = solver.solve(&mut Search::default(), "R U2 F'".parse::<Cube>()?)?;
//! assert_eq!(found.solution.best.moves(), "F U2 R'");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Solver::over`] reaches a chip over a [`Transport`] of your own.

#[cfg(feature = "toolchain")]
pub mod bench;
mod cache;
#[cfg(feature = "toolchain")]
pub mod checks;
pub mod compiler;
pub mod cube;
pub mod discovery;
mod engines;
mod error;
#[cfg(feature = "toolchain")]
pub mod export;
pub mod group;
pub mod input;
pub mod lights;
pub mod line;
mod link;
mod puzzle;
pub mod robot;
pub mod scan;
#[cfg(all(feature = "sim", unix))]
mod serve;
pub mod snake;
pub mod solve;
mod solver;
#[cfg(feature = "toolchain")]
pub mod toolchain;

pub use error::Error;
pub use link::{Chip, SerialPort, TableSource, Transport};
pub use permafrost_hdl::board::Board;
pub use permafrost_hdl::design::Design;
pub use permafrost_hdl::protocol::{Counters, EngineKind, HeldPuzzle, Identity};
pub use permafrost_puzzles::message::{Message, Remedy, is_unprintable, quote};
pub use permafrost_puzzles::model::{State, View};
pub use permafrost_puzzles::watch::{Event, Stopped, Watch};
pub use puzzle::Puzzle;
#[cfg(all(feature = "sim", unix))]
pub use serve::serve;
pub use solver::{
    ComputedBy, Contents, Device, Found, Machine, Question, Register, Settings, Solver,
};

/// Permutations and combinations that hand over their remnant, so that searches nest and prune.
pub mod arrange {
    pub use permafrost_puzzles::arrange::{Arrangement, Arrangements, Conditions};
    pub use permafrost_puzzles::notation::is_spacing;
}

/// The register machines, as rust-hdl blocks for your own designs.
pub mod machines {
    pub use permafrost_hdl::compiled::PuzzleMachine;
    pub use permafrost_hdl::cube2::CubeMachine;
    pub use permafrost_hdl::lights::LightsMachine;
    pub use permafrost_hdl::line::LineMachine;
}
