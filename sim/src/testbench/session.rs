//! A minimal host for testbenches: one request at a time, and no retries to hide a fault.

use std::time::Duration;

use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::{Decoder, EngineKind, Opcode, Received, Reply, Request, Status};

use super::{Failure, Setup, check};
use crate::SimulatedBoard;

/// Simulated time in which a reply must be complete.
const DEADLINE: Duration = Duration::from_millis(250);
/// Simulated time for which a chip may be silent.
const SILENCE: Duration = Duration::from_millis(2);

/// A connection to a simulated board through its UART pins.
pub struct Session {
    /// The board.
    pub board: SimulatedBoard,
    sequence: u8,
    decoder: Decoder,
    unread: std::collections::VecDeque<u8>,
}

impl Setup<'_> {
    /// Runs `bench` on a board that holds one engine.
    pub fn on<T>(
        &self,
        board: &str,
        engine: EngineKind,
        bench: impl FnOnce(&mut Session) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let board = Board::named(board).expect("the benches name real boards");
        self.with_session(&Design::fastest(board, &[engine]), bench)
    }

    /// Runs `bench` on the whole of `design`, after the handshake.
    pub fn with_session<T>(
        &self,
        design: &Design,
        bench: impl FnOnce(&mut Session) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut session = Session::new(SimulatedBoard::start(design, self.simulator, self.vcd)?);
        let outcome = session.ask(Opcode::IDENTIFY, &[]).and_then(|_| bench(&mut session));
        session.board.finish()?;
        outcome
    }
}

impl Session {
    /// Attaches to `board`, without a handshake.
    pub fn new(board: SimulatedBoard) -> Session {
        Session { board, sequence: 0, decoder: Decoder::default(), unread: Default::default() }
    }

    /// Sends a request, and gives its reply if that says [`Status::Done`].
    pub fn ask(&mut self, opcode: Opcode, payload: &[u8]) -> Result<Reply, Failure> {
        let reply = self.exchange(opcode, payload)?;
        check!(reply.status == Some(Status::Done), "{opcode:?} was refused: {reply:?}");
        Ok(reply)
    }

    /// Sends each request, and checks the status of its reply.
    pub fn expect(&mut self, cases: &[(Opcode, &[u8], Status)]) -> Result<(), Failure> {
        for &(opcode, payload, status) in cases {
            let reply = self.exchange(opcode, payload)?;
            check!(reply.status == Some(status), "{opcode:?} with {payload:?} got {reply:?}");
        }
        Ok(())
    }

    /// Sends a request, and gives its reply whatever the status.
    pub fn exchange(&mut self, opcode: Opcode, payload: &[u8]) -> Result<Reply, Failure> {
        self.sequence = self.sequence.wrapping_add(1);
        self.repeat(opcode, payload)
    }

    /// As [`Session::exchange`], under the last request's sequence number.
    pub fn repeat(&mut self, opcode: Opcode, payload: &[u8]) -> Result<Reply, Failure> {
        let sequence = self.sequence;
        self.board.send(&Request { sequence, opcode, payload }.encode());
        let reply = self.next_reply()?;
        check!(reply.sequence == sequence, "request {sequence} got {reply:?}");
        Ok(reply)
    }

    /// Heartbeats that have been received.
    pub fn heartbeats(&self) -> u64 {
        self.decoder.heartbeats
    }

    /// The next frame from the chip.
    pub fn next_reply(&mut self) -> Result<Reply, Failure> {
        let deadline = self.board.elapsed() + DEADLINE;
        loop {
            while let Some(byte) = self.unread.pop_front() {
                match self.decoder.push(byte) {
                    Some(Received::Reply(reply)) => return Ok(reply),
                    damaged => check!(damaged.is_none(), "the chip sent a damaged frame"),
                }
            }
            let (mut bytes, was_sending) = (Vec::new(), self.board.is_sending());
            self.board.receive(&mut bytes, SILENCE);
            check!(was_sending || !bytes.is_empty(), "the chip fell silent");
            check!(self.board.elapsed() < deadline, "no reply in {DEADLINE:?}");
            self.unread.extend(bytes);
        }
    }
}
