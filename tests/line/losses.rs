//! The snake's pages, when the host's end of the line loses bytes.

use std::io;
use std::time::Duration;

use permafrost::{EngineKind, Solver, Transport, snake::Search};
use permafrost_hdl::board::BOARDS;
use permafrost_hdl::design::Design;
use permafrost_puzzles::snake;
use permafrost_sim::{SimulatedBoard, Simulator};

/// A port that is read so late that its buffer overflows, once in each of two pages.
struct Overflowing {
    board: SimulatedBoard,
    received: usize,
}

impl Transport for Overflowing {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        Transport::send(&mut self.board, bytes)
    }

    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()> {
        let mut arrived = Vec::new();
        self.board.receive(&mut arrived, timeout);
        for byte in arrived {
            self.received += 1;
            if !matches!(self.received, 300..600 | 2400..2500) {
                bytes.push(byte);
            }
        }
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        self.board.elapsed()
    }

    fn baud(&self) -> u32 {
        self.board.baud()
    }

    fn latency(&self) -> Duration {
        Duration::from_millis(1)
    }
}

#[test]
fn a_slow_reader_loses_no_solution() {
    let design = Design::fastest(&BOARDS[0], &[EngineKind::Snake]);
    let board = SimulatedBoard::start(&design, Simulator::Verilator, None).unwrap();
    let mut solver = Solver::over(Overflowing { board, received: 0 }).unwrap();
    let found = solver.solve(&mut Search::default(), 97).unwrap().solution;
    assert_eq!((found.len(), solver.chip().unwrap().retries()), (328, 2));
    assert_eq!(found, snake::solve(97));
}
