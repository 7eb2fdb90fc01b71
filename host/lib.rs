//! Drives Permafrost's puzzle solvers, on an iCE40 board or in simulation.
//!
//! ```
//! use permafrost::cube::{Cube, Turn};
//! use permafrost::{Chip, EngineKind};
//!
//! // For a flashed board: Chip::open("/dev/ttyUSB1", 3_000_000)?
//! let mut chip = Chip::simulate(EngineKind::Cube)?;
//!
//! let [u, .., f_prime] = Turn::ALL;
//! let answer = chip.solve_cube(&Cube::SOLVED.after(&[u, f_prime]))?;
//! assert_eq!(answer.solution.to_string(), "F U'");
//! # Ok::<(), permafrost::Error>(())
//! ```

mod driver;

pub use driver::{Answer, Chip, Error, SerialPort, Transport};
pub use permafrost_hdl::protocol::{BuildId, Counters, EngineKind, Identity};

/// The 2x2x2 cube.
pub mod cube {
    pub use permafrost_hdl::protocol::cube::Register;
    pub use permafrost_puzzles::cube::{Corner, Cube, Face, Facelets, Solution, Turn};
}
