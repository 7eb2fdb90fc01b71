//! The rates that a board's link can run at.

use super::model::Board;

/// The UART samples each bit once, and needs this many clocks to find its middle.
const MIN_CLOCKS_PER_BIT: u32 = 3;
/// The slowest rate on offer. It is well within the UART's 16-bit counters.
const MIN_BAUD: u32 = 9_600;
/// How far the two ends may be from a rate, in all. Over a byte that is a fifth of a bit.
const TOLERANCE: f64 = 0.02;

/// The rates that people ask for, fastest first.
pub const USUAL_BAUD: [u32; 19] = [
    12_000_000, 8_000_000, 6_000_000, 4_000_000, 3_000_000, 2_000_000, 1_500_000, 1_000_000,
    921_600, 500_000, 460_800, 250_000, 230_400, 125_000, 115_200, 57_600, 38_400, 19_200, 9_600,
];

/// The UART's divisor.
pub fn clocks_per_bit(clock_hz: u32, baud: u32) -> u32 {
    (clock_hz + baud / 2) / baud
}

impl Board {
    /// Whether both the gateware and the bridge come close enough to `baud`.
    pub fn makes(&self, baud: u32) -> bool {
        self.baud_error(baud) <= TOLERANCE
    }

    /// Fails unless the board [makes](Board::makes) `baud`, with the cause and the rates beside it.
    pub fn check_baud(&self, baud: u32) -> Result<u32, (String, Vec<u32>)> {
        if self.makes(baud) {
            return Ok(baud);
        }
        let rates = || self.baud_rates().chain(USUAL_BAUD).filter(|&rate| self.makes(rate));
        let below = rates().filter(|&rate| rate < baud).max();
        let above = rates().filter(|&rate| rate > baud).min();
        let cause = match below {
            None => format!("{baud} baud is too slow"),
            _ => {
                format!("{} cannot make {baud} baud within 2% at both ends of its link", self.name)
            }
        };
        Err((cause, below.into_iter().chain(above).collect()))
    }

    /// The rates that both ends make exactly, fastest first.
    pub fn baud_rates(&self) -> impl Iterator<Item = u32> {
        let clock_hz = self.clock_hz();
        let rates = (MIN_CLOCKS_PER_BIT..=clock_hz / MIN_BAUD).map(move |clocks| clock_hz / clocks);
        rates.filter(|&baud| self.baud_error(baud) == 0.0)
    }

    fn baud_error(&self, baud: u32) -> f64 {
        let clock_hz = self.clock_hz();
        if baud < MIN_BAUD || clocks_per_bit(clock_hz, baud) < MIN_CLOCKS_PER_BIT {
            return f64::INFINITY;
        }
        let chip = f64::from(clock_hz) / f64::from(clocks_per_bit(clock_hz, baud));
        let ends = [chip].into_iter().chain(self.uart_bridge().map(|bridge| bridge.rate_for(baud)));
        ends.map(|made| (made / f64::from(baud) - 1.0).abs()).sum()
    }
}
