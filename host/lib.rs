//! Drives Permafrost's puzzle solvers, on an iCE40 board or in simulation.
//!
//! ```
//! use permafrost::{Chip, EngineKind, cube::Cube};
//!
//! // For a flashed board: Chip::open("/dev/ttyUSB1", 3_000_000)?
//! let mut chip = Chip::simulate(EngineKind::Cube)?;
//!
//! let cube: Cube = "R U2 F'".parse()?;
//! let answer = chip.solve_cube(&cube)?;
//! assert_eq!(answer.solution.to_string(), "F U2 R'");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backend;
#[cfg(feature = "toolchain")]
pub mod bench;
#[cfg(feature = "toolchain")]
pub mod checks;
pub mod cube;
pub mod discovery;
mod driver;
mod error;
pub mod input;
pub mod lights;
pub mod line;
mod puzzle;
#[cfg(all(feature = "sim", unix))]
mod serve;
pub mod snake;
#[cfg(feature = "toolchain")]
pub mod toolchain;

pub use backend::{Contents, Device, Found, Machine, Question, Register, Settings, Solver};
pub use driver::{Answer, Chip, SerialPort, Transport};
pub use error::Error;
pub use permafrost_hdl::protocol::{BuildId, Counters, EngineKind, HeldPuzzle, Identity};
pub use permafrost_puzzles::message::{Message, Remedy};
pub use permafrost_puzzles::model::{Error as PuzzleError, ErrorKind, NamedState, Position, State};
pub use permafrost_puzzles::watch::{Event, Stopped, Watch};
pub use puzzle::Puzzle;
#[cfg(all(feature = "sim", unix))]
pub use serve::serve;

/// Permutations and combinations that hand over their remnant, so that searches nest and prune.
pub mod arrange {
    pub use permafrost_puzzles::arrange::{Arrangement, Arrangements};
}

/// The register machines, as rust-hdl blocks for your own designs.
pub mod machines {
    pub use permafrost_hdl::cube::CubeMachine;
    pub use permafrost_hdl::lights::LightsMachine;
    pub use permafrost_hdl::line::LineMachine;
}
