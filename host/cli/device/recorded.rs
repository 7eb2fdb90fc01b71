//! A simulated board that completes its waveform when the driver lets go of it.

use std::io;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, bail};
use permafrost::Transport;
use permafrost_sim::SimulatedBoard;

/// A `Chip` owns its transport to the end of a command, so a failure has to wait here.
static FAILURE: OnceLock<String> = OnceLock::new();

/// Fails if the waveform that `--vcd` asked for could not be written in full.
pub fn check_waveform() -> Result<()> {
    match FAILURE.get() {
        Some(failure) => bail!("{failure}"),
        None => Ok(()),
    }
}

pub struct Recorded(pub SimulatedBoard);

impl Drop for Recorded {
    fn drop(&mut self) {
        if let Err(error) = self.0.finish() {
            FAILURE.get_or_init(|| error.to_string());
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
