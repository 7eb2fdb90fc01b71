//! What a new host makes of a chip that is still at work for an earlier one.

use std::time::Duration;

use permafrost_hdl::protocol::Received;
use permafrost_puzzles::watch::{Task, Watch};

/// More replies than a chip's buffer and a bridge's can owe.
const MAX_REPLIES: u32 = 2000;
/// Heartbeats alone mean earlier work only after this long: `serve` sends some of its own.
const SUSPICION: Duration = Duration::from_secs(1);
/// An Abandon request may be lost, so it is sent again, at intervals that double from this.
const FIRST_INTERVAL: Duration = Duration::from_millis(250);
const NOTICE: &str = "the board is finishing earlier work";

/// The signs of it that have come since the handshake began.
#[derive(Default)]
pub struct EarlierWork {
    replies: u32,
    damaged: u32,
    beating_since: Option<Duration>,
    abandons: u32,
    abandon_at: Duration,
    announced: Option<Task>,
}

impl EarlierWork {
    /// Takes a frame that answers none of this host's requests. True if it is worth waiting on.
    pub fn overhear(&mut self, frame: &Received) -> bool {
        let (count, limit) = match frame {
            Received::Reply(_) => (&mut self.replies, MAX_REPLIES),
            // The host may have come in at the middle of a reply, but of only one.
            Received::Damaged => (&mut self.damaged, 1),
        };
        *count = count.saturating_add(1);
        *count <= limit
    }

    pub fn hear_heartbeat(&mut self, now: Duration) {
        self.beating_since.get_or_insert(now);
    }

    /// Whole replies have come, so the baud rate is right.
    pub fn is_proved(&self) -> bool {
        self.replies > 0
    }

    /// Tells the user once, as soon as the signs are clear.
    pub fn announce(&mut self, now: Duration, watch: &Watch) {
        let clear = |since| self.damaged == 1 || now > since + SUSPICION;
        if self.announced.is_none() && (self.is_proved() || self.beating_since.is_some_and(clear)) {
            watch.notice(NOTICE);
            self.announced = Some(watch.task("waiting for the board"));
        }
    }

    /// Whether to send an Abandon request now. An idle chip is never sent one.
    pub fn should_abandon(&mut self, now: Duration) -> bool {
        let signs = self.is_proved() || self.damaged > 0 || self.beating_since.is_some();
        let due = signs && now >= self.abandon_at;
        if due {
            self.abandon_at = now + FIRST_INTERVAL * 2_u32.saturating_pow(self.abandons);
            self.abandons += 1;
        }
        due
    }
}
