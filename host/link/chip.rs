//! A session with one chip, and the kinds of request that the engines' adapters are built from.

use std::collections::HashMap;
use std::time::Duration;

use permafrost_hdl::protocol::{
    Counters, Identity, MAX_PAYLOAD, Opcode, Reply, Status, VERSION, tables,
};
use permafrost_puzzles::watch::Watch;

use super::connection::{Connection, Effect};
use super::{Error, Transport};

/// A session with one chip. It moves frames: damaged ones are sent again, and every call has a
/// deadline. To solve puzzles with it, make a [`Solver`](crate::Solver) from it.
pub struct Chip {
    connection: Connection,
    identity: Identity,
    /// What the chip has said about operations that not every release has.
    operations: HashMap<u8, bool>,
}

impl Chip {
    /// Opens a session over any byte stream.
    pub fn connect(transport: impl Transport + 'static) -> Result<Chip, Error> {
        Chip::connect_watched(transport, &Watch::default())
    }

    /// As [`Chip::connect`]. `watch` hears why the chip keeps a call waiting, and can stop any.
    pub fn connect_watched(
        transport: impl Transport + 'static,
        watch: &Watch,
    ) -> Result<Chip, Error> {
        let [first_sequence, nonce @ ..]: [u8; 5] = rand::random();
        let mut connection = Connection::new(Box::new(transport), first_sequence, watch.clone());
        let reply = connection.exchange(Opcode::IDENTIFY, Effect::None, &nonce)?;
        let payload = &reply.payload[nonce.len()..];
        if let Some(&version) = payload.first().filter(|&&version| version != VERSION) {
            return Err(Error::Protocol(version));
        }
        let identity = Identity::decode(payload).ok_or(Error::Garbled)?;
        connection.trust(identity.buffer_bytes, identity.clock_hz);
        Ok(Chip { connection, identity, operations: HashMap::new() })
    }

    /// What the chip said about itself in the handshake.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Asks for the faults that the chip has counted.
    pub fn counters(&mut self) -> Result<Counters, Error> {
        let reply = self.query(Opcode::COUNTERS, &[])?;
        Counters::decode(&reply.payload).ok_or_else(|| malformed(&reply))
    }

    /// Frames that this session has had to send again.
    pub fn retries(&self) -> u64 {
        self.connection.retries
    }

    /// Time on the transport's clock: real for a port, simulated for a simulation.
    pub fn elapsed(&self) -> Duration {
        self.connection.transport.elapsed()
    }

    /// Sends one request that changes nothing on the chip, such as to an engine of your own. Gives
    /// the reply's payload, and the clock cycles that the engine spent.
    pub fn request(&mut self, opcode: u8, payload: &[u8]) -> Result<(Vec<u8>, u32), Error> {
        if payload.len() > MAX_PAYLOAD {
            return Err(Error::bad_input(format!("a payload has at most {MAX_PAYLOAD} bytes")));
        }
        self.query(Opcode(opcode), payload).map(|reply| (reply.payload, reply.cycles))
    }

    /// The watch that can stop its calls.
    pub(crate) fn watch(&self) -> &crate::Watch {
        &self.connection.watch
    }

    /// One request that changes nothing on the chip.
    pub(crate) fn query(&mut self, opcode: Opcode, payload: &[u8]) -> Result<Reply, Error> {
        let reply = self.connection.exchange(opcode, Effect::None, payload)?;
        accepted(&self.identity, opcode, reply)
    }

    /// A request that may rightly keep the chip at work for so many cycles. If the engine lacks its
    /// tables, `provide` is called and the request is sent again.
    pub(crate) fn search(
        &mut self,
        (opcode, effect): (Opcode, Effect),
        payload: &[u8],
        cycles: u64,
        provide: impl FnOnce(&mut Chip) -> Result<(), Error>,
    ) -> Result<Reply, Error> {
        let ask = |chip: &mut Chip| {
            chip.connection.extra_cycles = cycles;
            let reply = chip.connection.exchange(opcode, effect, payload);
            chip.connection.extra_cycles = 0;
            reply
        };
        let mut reply = ask(self)?;
        if reply.status == Some(Status::NoTables) {
            provide(self)?;
            reply = ask(self)?;
        }
        accepted(&self.identity, opcode, reply)
    }

    /// Whether the image knows an operation, which must do nothing without a payload. The chip is
    /// asked once, and if it says no the watch gets `notice`.
    pub(crate) fn has_operation(&mut self, opcode: Opcode, notice: &str) -> Result<bool, Error> {
        if let Some(&is_known) = self.operations.get(&opcode.0) {
            return Ok(is_known);
        }
        let reply = self.connection.exchange(opcode, Effect::None, &[])?;
        let is_known = match reply.status {
            Some(Status::NoOperation) => false,
            Some(Status::BadPayload | Status::NoTables) => true,
            _ => accepted(&self.identity, opcode, reply).map(|_| true)?,
        };
        if !is_known {
            self.watch().notice(notice);
        }
        self.operations.insert(opcode.0, is_known);
        Ok(is_known)
    }

    /// One request that changes a register. It takes effect exactly once.
    pub(crate) fn command(&mut self, opcode: Opcode, payload: &[u8]) -> Result<Reply, Error> {
        let reply = self.connection.exchange(opcode, Effect::Once, payload)?;
        accepted(&self.identity, opcode, reply)
    }

    /// Any number of one-byte moves, in as many commands as they need. Gives the last reply.
    /// With no moves it only reads the register.
    pub(crate) fn moves(&mut self, opcode: Opcode, mut moves: &[u8]) -> Result<Reply, Error> {
        if moves.is_empty() {
            return self.query(opcode, &[]);
        }
        loop {
            let (now, later) = moves.split_at(moves.len().min(self.connection.payload_limit()));
            let reply = self.command(opcode, now)?;
            if later.is_empty() {
                return Ok(reply);
            }
            moves = later;
        }
    }

    /// Queries for many puzzles, packed several to a request with several requests in flight.
    ///
    /// Each payload is `prefix`, then `item_bytes` from `encode` for each of its puzzles.
    /// `deliver` gets the puzzles of each request and its reply, in order.
    pub(crate) fn batch<T>(
        &mut self,
        (opcode, prefix): (Opcode, &[u8]),
        (puzzles, item_bytes): (&[T], usize),
        encode: impl Fn(&T, &mut Vec<u8>),
        mut deliver: impl FnMut(&[T], Reply) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut unsent, mut unanswered) = (puzzles, puzzles);
        let mut next = |limit: usize| {
            let fitting = (limit.saturating_sub(prefix.len()) / item_bytes).max(1);
            let chosen = unsent.split_off(..fitting.min(unsent.len()))?;
            let mut payload = prefix.to_vec();
            chosen.iter().for_each(|puzzle| encode(puzzle, &mut payload));
            (!chosen.is_empty()).then_some(payload)
        };
        let identity = &self.identity;
        let mut hand_over = |payload: &[u8], reply| {
            let chosen;
            (chosen, unanswered) = unanswered.split_at((payload.len() - prefix.len()) / item_bytes);
            deliver(chosen, accepted(identity, opcode, reply)?)
        };
        self.connection.run(opcode, Effect::None, &mut next, &mut hand_over)
    }
}

fn accepted(identity: &Identity, opcode: Opcode, reply: Reply) -> Result<Reply, Error> {
    Err(match (reply.status, opcode.engine()) {
        (Some(Status::Done), _) => return Ok(reply),
        (Some(Status::NoTables), _) if opcode.operation() == tables::OPERATION => return Ok(reply),
        (Some(Status::NoTables), _) => Error::Refused("its engine has no tables yet".into()),
        (Some(Status::Reset), _) => Error::Reset,
        (Some(Status::NoEngine), Some(engine)) => {
            Error::MissingEngine { engine, board: identity.board.clone(), baud: identity.baud }
        }
        (Some(Status::BadPayload), _) => Error::Refused("its engine rejects the puzzle".into()),
        (Some(Status::Abandoned), _) => {
            Error::Refused("another program has taken over the board".into())
        }
        _ => Error::Refused("its image is from another release; run `permafrost flash`".into()),
    })
}

/// The error for a reply whose payload does not have the shape that its request calls for.
pub(crate) fn malformed(reply: &Reply) -> Error {
    Error::WrongAnswer(format!("a malformed reply of {} bytes", reply.payload.len()))
}
