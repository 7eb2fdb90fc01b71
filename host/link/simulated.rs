//! A simulated board as a transport.

use std::io;
use std::time::Duration;

use permafrost_sim::SimulatedBoard;

use super::Transport;

impl Transport for SimulatedBoard {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        SimulatedBoard::send(self, bytes);
        Ok(())
    }

    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()> {
        SimulatedBoard::receive(self, bytes, timeout);
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        SimulatedBoard::elapsed(self)
    }

    fn baud(&self) -> u32 {
        self.host_baud() as u32
    }

    fn latency(&self) -> Duration {
        self.round_trip()
    }
}
