//! Moves frames to and from a chip, reliably, over any byte stream. It knows no puzzle.

mod chip;
mod connection;
mod earlier;
mod serial;
#[cfg(feature = "sim")]
mod simulated;
mod table_source;
mod tables;
mod transport;

pub use chip::Chip;
pub(crate) use chip::malformed;
pub(crate) use connection::Effect;
pub use serial::SerialPort;
pub use table_source::TableSource;
pub use transport::Transport;

use crate::error::Error;
