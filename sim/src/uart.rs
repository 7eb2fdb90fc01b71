//! The host's end of the serial line. It shares nothing with the gateware's UART, and keeps time
//! in fractions of a clock cycle, so the two ends need not agree on the rate.

/// Drives the line into the chip.
#[derive(Default)]
pub struct Sender {
    /// The frame's ten bits and the cycle in which it began.
    frame: Option<(u16, f64)>,
}

impl Sender {
    /// The line's level at cycle `now`. `next` is asked for a byte whenever the line is free.
    pub fn level(&mut self, now: f64, bit_cycles: f64, next: impl FnOnce() -> Option<u8>) -> bool {
        let end = self.frame.map_or(now, |(_, start)| start + 10.0 * bit_cycles);
        if now >= end {
            self.frame = next().map(|byte| (0x200 | u16::from(byte) << 1, end));
        }
        self.frame.is_none_or(|(bits, start)| {
            bits >> (((now - start) / bit_cycles) as u32).min(9) & 1 == 1
        })
    }

    pub fn is_idle(&self) -> bool {
        self.frame.is_none()
    }
}

/// Decodes the line out of the chip.
#[derive(Default)]
pub struct Receiver {
    was_high: bool,
    /// The cycle of the next sample, while a byte is arriving.
    sample_at: Option<f64>,
    bits: u16,
    sampled: u32,
}

impl Receiver {
    /// Watches the line for one cycle. A byte without its stop bit is dropped.
    pub fn watch(&mut self, now: f64, bit_cycles: f64, level: bool) -> Option<u8> {
        let was_high = std::mem::replace(&mut self.was_high, level);
        match self.sample_at {
            None if was_high && !level => {
                (self.bits, self.sampled) = (0, 0);
                self.sample_at = Some(now + bit_cycles / 2.0);
            }
            // The level holds from `now` until the next cycle.
            Some(due) if due < now + 1.0 => {
                self.bits |= u16::from(level) << self.sampled;
                self.sampled += 1;
                self.sample_at = (self.sampled < 10).then_some(due + bit_cycles);
                if self.sampled == 10 && self.bits & 0x201 == 0x200 {
                    return Some((self.bits >> 1) as u8);
                }
            }
            _ => {}
        }
        None
    }
}
