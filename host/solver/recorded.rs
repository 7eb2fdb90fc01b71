//! A simulated board that completes its waveform when the driver lets go of it.

use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use permafrost_sim::SimulatedBoard;

use crate::link::Transport;

/// The board, and where to leave word of a failure.
pub struct Recorded(pub SimulatedBoard, pub Arc<OnceLock<String>>);

impl Drop for Recorded {
    fn drop(&mut self) {
        if let Err(error) = self.0.finish() {
            self.1.get_or_init(|| error.to_string());
        }
    }
}

impl Transport for Recorded {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        Transport::send(&mut self.0, bytes)
    }

    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()> {
        Transport::receive(&mut self.0, bytes, timeout)
    }

    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    fn baud(&self) -> u32 {
        self.0.baud()
    }

    fn latency(&self) -> Duration {
        self.0.latency()
    }
}
