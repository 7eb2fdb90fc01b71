//! The driver: typed requests over a reliable connection over any byte stream.

mod chip;
mod compiled;
mod connection;
mod cube;
mod earlier;
mod lights;
mod line;
mod serial;
#[cfg(feature = "sim")]
mod simulated;
mod snake;
mod tables;
mod transport;
mod two_phase;

pub use chip::{Answer, Chip};
pub use lights::max_lights_side;
pub use serial::SerialPort;
pub use transport::Transport;

use crate::error::Error;
