//! The byte stream beneath the driver.

use std::io;
use std::time::Duration;

/// A way to exchange bytes with a chip's UART. Give one to [`Solver::over`](crate::Solver::over).
pub trait Transport: Send {
    /// Queues bytes for the chip.
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Waits until bytes arrive, and appends them. After `timeout` it succeeds with none.
    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()>;

    /// Time since the transport was opened: real for a port, simulated for a simulation.
    fn elapsed(&self) -> Duration;

    /// Bits a second.
    fn baud(&self) -> u32;

    /// The longest round trip that is normal, not counting time on the wire.
    fn latency(&self) -> Duration;
}
