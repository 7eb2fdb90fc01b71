//! A simulated board as a transport.

use std::io;
use std::time::Duration;

use permafrost_hdl::board::BOARDS;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::EngineKind;
use permafrost_sim::{SimulatedBoard, Simulator};

use super::{Chip, Error, Transport};

impl Chip {
    /// Connects to a fresh simulated iCEBreaker that holds `engine`. It needs no other tool.
    pub fn simulate(engine: EngineKind) -> Result<Chip, Error> {
        let design = Design::fastest(&BOARDS[0], &[engine]);
        let board = SimulatedBoard::start(&design, Simulator::RustHdl, None);
        Chip::connect(board.map_err(|error| Error::Simulator(error.to_string()))?)
    }
}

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
