//! Reliable, pipelined requests over a stream that may damage or lose bytes.
//!
//! The chip answers in order, so a reply proves that every earlier request still unanswered is
//! lost, and those are sent again at once. A loss at the tail is found by a short probe, after a
//! timeout.

use std::collections::VecDeque;
use std::time::Duration;

use permafrost_hdl::protocol::{
    Decoder, ESCAPE, FLAG, HEARTBEAT_CYCLES, MAX_PAYLOAD, Opcode, Received, Reply, Request, Status,
};
use permafrost_puzzles::watch::{Task, Watch};

use super::earlier::EarlierWork;
use super::{Error, Transport};

/// A board that sends nothing for this long is given up.
const SILENCE_LIMIT: Duration = Duration::from_secs(2);
/// So is one that sends bytes but no answer. Building the table takes a fraction of this.
const ANSWER_LIMIT: Duration = Duration::from_secs(20);
/// Heartbeats renew that limit, for a slow simulation's sake, but only so many for one answer.
const HEARTBEAT_LIMIT: u64 = 100_000;
/// The pause before asking a busy engine again.
const BUSY_PAUSE: Duration = Duration::from_millis(20);
/// Well short of 256, so that no two frames in flight share a sequence number.
const MAX_IN_FLIGHT: usize = 100;
/// The slowest clock assumed before the chip has named its own.
const SLOWEST_CLOCK_HZ: u32 = 12_000_000;

/// Whether a request may be carried out twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It changes nothing, so each attempt takes a new sequence number.
    None,
    /// It changes a register. It travels alone, and every attempt has the same number.
    Once,
}

/// A request that is not yet handed back to the caller.
struct Job {
    id: u64,
    payload: Vec<u8>,
    sequence: Option<u8>,
    reply: Option<Reply>,
}

/// One attempt at a job, sent and not yet answered.
struct Flight {
    job: Option<u64>,
    sequence: u8,
    buffered_bytes: usize,
}

/// The jobs of one call, oldest first.
struct Queue {
    opcode: Opcode,
    effect: Effect,
    jobs: VecDeque<Job>,
    /// When the call began, or last got an answer.
    progressed_at: Duration,
    /// The latest reply said that the engine is busy; nothing is sent before this time.
    busy_until: Option<Duration>,
    /// Shown while the chip keeps the call waiting.
    waiting: Option<Task>,
}

pub struct Connection {
    pub transport: Box<dyn Transport>,
    /// Stops any call at its next wait.
    pub watch: Watch,
    pub retries: u64,
    /// Clock cycles for which the next answer may take longer than any other.
    pub extra_cycles: u64,
    decoder: Decoder,
    flights: VecDeque<Flight>,
    sequence: u8,
    next_job: u64,
    buffer_bytes: usize,
    clock_hz: u32,
    /// Until the chip has identified itself.
    earlier: Option<EarlierWork>,
    /// The last byte heard did not end a frame.
    in_frame: bool,
    /// Shrinks on a noisy line, where long frames rarely arrive.
    payload_limit: usize,
    /// When the last byte sent so far will have left the wire.
    sent_by: Duration,
    heard_at: Duration,
}

impl Connection {
    pub fn new(transport: Box<dyn Transport>, first_sequence: u8, watch: Watch) -> Self {
        Connection {
            transport,
            watch,
            retries: 0,
            extra_cycles: 0,
            decoder: Decoder::default(),
            flights: VecDeque::new(),
            sequence: first_sequence,
            next_job: 0,
            buffer_bytes: MAX_PAYLOAD + Request::HEADER,
            clock_hz: SLOWEST_CLOCK_HZ,
            earlier: Some(EarlierWork::default()),
            in_frame: false,
            payload_limit: MAX_PAYLOAD,
            sent_by: Duration::ZERO,
            heard_at: Duration::ZERO,
        }
    }

    /// Takes the chip's word for its buffer and clock, once it has identified itself.
    pub fn trust(&mut self, buffer_bytes: u16, clock_hz: u32) {
        self.buffer_bytes = self.buffer_bytes.max(buffer_bytes.into());
        self.clock_hz = self.clock_hz.max(clock_hz);
        self.earlier = None;
    }

    /// The longest payload that is worth sending on this line.
    pub fn payload_limit(&self) -> usize {
        self.payload_limit
    }

    /// Sends one request, and gives its reply whatever the status.
    pub fn exchange(
        &mut self,
        opcode: Opcode,
        effect: Effect,
        payload: &[u8],
    ) -> Result<Reply, Error> {
        let (mut payload, mut reply) = (Some(payload.to_vec()), None);
        let mut keep = |_: &[u8], received| {
            reply = Some(received);
            Ok(())
        };
        self.run(opcode, effect, &mut |_| payload.take(), &mut keep)?;
        reply.ok_or(Error::Silent)
    }

    /// Sends the payloads that `next` makes, each within the size that it is given if it can,
    /// and hands each to `deliver` with its reply, in order.
    pub fn run(
        &mut self,
        opcode: Opcode,
        effect: Effect,
        next: &mut dyn FnMut(usize) -> Option<Vec<u8>>,
        deliver: &mut impl FnMut(&[u8], Reply) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let now = self.transport.elapsed();
        let mut queue = Queue {
            opcode,
            effect,
            jobs: VecDeque::new(),
            progressed_at: now,
            busy_until: None,
            waiting: None,
        };
        self.heard_at = now;
        let outcome = self.drain(&mut queue, next, deliver);
        if outcome.is_err()
            && effect == Effect::None
            && self.earlier.is_none()
            && !self.flights.is_empty()
        {
            // Frees the chip for the next call. The first error is the one to report.
            let _ = self.send_own(Opcode::ABANDON);
        }
        outcome
    }

    fn drain(
        &mut self,
        queue: &mut Queue,
        next: &mut dyn FnMut(usize) -> Option<Vec<u8>>,
        deliver: &mut impl FnMut(&[u8], Reply) -> Result<(), Error>,
    ) -> Result<(), Error> {
        loop {
            self.watch.check()?;
            self.fill(queue, next)?;
            if queue.jobs.is_empty() {
                return Ok(());
            }
            while queue.jobs[0].reply.is_none() && !self.listen(queue)? {}
            while let Some(reply) = queue.jobs.front_mut().and_then(|job| job.reply.take()) {
                deliver(&queue.jobs[0].payload, reply)?;
                queue.jobs.pop_front();
                // Time spent in the caller, on a slow reader say, is not the board's silence.
                self.heard_at = self.transport.elapsed();
                queue.progressed_at = self.heard_at;
            }
        }
    }

    /// Sends lost jobs, then new ones, as far as the chip can buffer them.
    fn fill(
        &mut self,
        queue: &mut Queue,
        next: &mut dyn FnMut(usize) -> Option<Vec<u8>>,
    ) -> Result<(), Error> {
        if queue.busy_until.is_some_and(|until| self.transport.elapsed() < until) {
            return Ok(());
        }
        for index in 0..MAX_IN_FLIGHT {
            if index == queue.jobs.len() {
                let Some(payload) = next(self.payload_limit) else {
                    break;
                };
                queue.jobs.push_back(Job {
                    id: self.next_job,
                    payload,
                    sequence: None,
                    reply: None,
                });
                self.next_job += 1;
            }
            let job = &queue.jobs[index];
            if job.reply.is_none() && self.flights.iter().all(|flight| flight.job != Some(job.id)) {
                let buffered: usize = self.flights.iter().map(|f| f.buffered_bytes).sum();
                if buffered + job.payload.len() + Request::HEADER > self.buffer_bytes {
                    break;
                }
                self.transmit(queue, index)?;
            }
        }
        Ok(())
    }

    fn transmit(&mut self, queue: &mut Queue, index: usize) -> Result<(), Error> {
        let job = &mut queue.jobs[index];
        if job.sequence.is_some() {
            self.retries += 1;
            self.payload_limit -= self.payload_limit / 4;
        }
        if job.sequence.is_none() || queue.effect == Effect::None {
            self.sequence = self.sequence.wrapping_add(1);
        }
        job.sequence = Some(self.sequence);
        self.send(Some(job.id), queue.opcode, &job.payload)
    }

    /// Finds out what became of the flights. The chip is idle, so its buffer has room.
    fn probe(&mut self, queue: &mut Queue) -> Result<(), Error> {
        if queue.effect == Effect::Once {
            // Anything in between would keep the chip from recognising a repeat.
            return self.transmit(queue, 0);
        }
        self.send_own(Opcode::COUNTERS)
    }

    /// Sends a request that belongs to no job.
    fn send_own(&mut self, opcode: Opcode) -> Result<(), Error> {
        self.sequence = self.sequence.wrapping_add(1);
        self.send(None, opcode, &[])
    }

    fn send(&mut self, job: Option<u64>, opcode: Opcode, payload: &[u8]) -> Result<(), Error> {
        let sequence = self.sequence;
        let frame = Request { sequence, opcode, payload }.encode();
        self.transport.send(&frame).map_err(Error::Io)?;
        self.sent_by = self.sent_by.max(self.transport.elapsed()) + self.wire_time(frame.len());

        let buffered_bytes = payload.len() + Request::HEADER;
        self.flights.push_back(Flight { job, sequence, buffered_bytes });
        if self.flights.len() > MAX_IN_FLIGHT {
            self.flights.pop_front();
        }
        Ok(())
    }

    /// Waits once for bytes, or asks again after a timeout. True if more may now be sent.
    fn listen(&mut self, queue: &mut Queue) -> Result<bool, Error> {
        self.watch.check()?;
        let identified = self.earlier.is_none();
        let longest_frame = self.wire_time(if identified { 2 * MAX_PAYLOAD } else { 0 });
        let give_up_at = self.heard_at + SILENCE_LIMIT + longest_frame;
        let retry_at = self.heard_at.max(self.sent_by) + self.patience();
        let wake_at = queue.busy_until.filter(|_| self.flights.is_empty()).unwrap_or(retry_at);

        let mut bytes = Vec::new();
        let wait = wake_at.min(give_up_at).saturating_sub(self.transport.elapsed());
        self.transport.receive(&mut bytes, wait).map_err(Error::Io)?;
        let now = self.transport.elapsed();
        let answered = self.hear(queue, &bytes, now);
        if let Some(earlier) = &mut self.earlier {
            earlier.announce(now, &self.watch);
            if !answered && earlier.should_abandon(now) {
                self.send_own(Opcode::ABANDON)?;
            }
        }

        let answer_limit = if identified { ANSWER_LIMIT } else { SILENCE_LIMIT };
        if now > queue.progressed_at + answer_limit + longest_frame
            || now >= give_up_at && bytes.is_empty()
        {
            return Err(self.diagnose(queue, now));
        }
        if bytes.is_empty() && now >= wake_at && !self.flights.is_empty() {
            self.probe(queue)?;
        }
        Ok(answered || self.flights.is_empty())
    }

    /// Takes bytes from the chip. True if they answer a flight.
    fn hear(&mut self, queue: &mut Queue, bytes: &[u8], now: Duration) -> bool {
        let Some(&last) = bytes.last() else { return false };
        (self.heard_at, self.in_frame) = (now, last != FLAG);
        let (mut answered, heartbeats) = (false, self.decoder.heartbeats);
        for &byte in bytes {
            match self.decoder.push(byte) {
                Some(Received::Reply(reply)) if self.expects(queue, &reply) => {
                    self.accept(queue, reply);
                    answered = true;
                }
                Some(frame) if self.earlier.as_mut().is_some_and(|e| e.overhear(&frame)) => {
                    queue.progressed_at = now;
                }
                _ => {}
            }
        }

        let heartbeat_limit = HEARTBEAT_LIMIT + self.extra_cycles / u64::from(HEARTBEAT_CYCLES / 2);
        // Text has `}}` in it too, so a stranger's heartbeats count only if they come alone.
        if answered {
            self.decoder.heartbeats = 0;
        } else if (self.earlier.is_none() || bytes.iter().all(|&byte| byte == ESCAPE))
            && (heartbeats + 1..heartbeat_limit).contains(&self.decoder.heartbeats)
        {
            queue.progressed_at = now;
            self.earlier.iter_mut().for_each(|earlier| earlier.hear_heartbeat(now));
        }
        answered
    }

    /// An earlier host's reply may have any sequence number, but cannot echo Identify's payload.
    fn expects(&self, queue: &Queue, reply: &Reply) -> bool {
        let echoes = |job: &Job| reply.payload.starts_with(&job.payload);
        let flight = self.flights.iter().find(|flight| flight.sequence == reply.sequence);
        flight.is_some_and(|flight| match (queue.opcode, flight.job) {
            (Opcode::IDENTIFY, Some(_)) => queue.jobs.iter().all(echoes),
            (Opcode::IDENTIFY, None) => reply.status != Some(Status::Abandoned),
            _ => true,
        })
    }

    /// Hands a reply to its job. Every flight before its own is lost.
    fn accept(&mut self, queue: &mut Queue, reply: Reply) {
        let at = self.flights.iter().position(|flight| flight.sequence == reply.sequence);
        let id = at.and_then(|at| self.flights.drain(..=at).next_back()?.job);
        let Some(job) = queue.jobs.iter_mut().find(|job| Some(job.id) == id) else { return };
        let now = self.transport.elapsed();
        if let (Some(Status::Busy), &[done, total, ..]) = (reply.status, &reply.payload[..]) {
            let preparing = || self.watch.task("the chip is preparing its tables");
            queue.waiting.get_or_insert_with(preparing).progress(done.into(), total.into());
            job.sequence = None;
            queue.busy_until = Some(now + BUSY_PAUSE);
        } else if job.reply.is_none() {
            job.reply = Some(reply);
            self.payload_limit = MAX_PAYLOAD.min(self.payload_limit + 4);
            (queue.progressed_at, queue.busy_until, queue.waiting) = (now, None, None);
        }
    }

    fn diagnose(&self, queue: &Queue, now: Duration) -> Error {
        if now > self.heard_at + SILENCE_LIMIT / 2 {
            Error::Silent
        } else if queue.busy_until.is_some()
            || self.earlier.as_ref().is_some_and(EarlierWork::is_proved)
        {
            Error::Stalled
        } else {
            Error::Garbled
        }
    }

    /// How long a healthy chip can be silent.
    fn patience(&self) -> Duration {
        let heartbeat = Duration::from_secs(HEARTBEAT_CYCLES.into()) / self.clock_hz;
        // A simulated chip at earlier work is slow, and every needless probe would queue behind it.
        let round_trips = if self.earlier.is_some() && self.in_frame { 10 } else { 1 };
        round_trips * self.transport.latency() + heartbeat + self.wire_time(4)
    }

    fn wire_time(&self, bytes: usize) -> Duration {
        Duration::from_secs(10 * bytes as u64) / self.transport.baud().max(1)
    }
}
