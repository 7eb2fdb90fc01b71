//! The boards. Each is one row in `table.rs` and one `.pcf` file.

mod bridge;
mod table;

pub use bridge::Bridge;
pub use table::BOARDS;

use crate::protocol::EngineKind;

/// The UART samples each bit once, and needs this many clocks to find its middle.
const MIN_CLOCKS_PER_BIT: u32 = 3;
/// The slowest rate on offer. It is well within the UART's 16-bit counters.
const MIN_BAUD: u32 = 9_600;

/// An FPGA of the iCE40 family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fpga {
    /// 1,280 logic cells and 16 block RAMs.
    Hx1k,
    /// 7,680 logic cells and 32 block RAMs.
    Hx8k,
    /// 5,280 slower logic cells, 30 block RAMs and 128 KiB of SPRAM.
    Up5k,
}

impl Fpga {
    /// The name that nextpnr knows it by.
    pub fn name(self) -> &'static str {
        match self {
            Fpga::Hx1k => "hx1k",
            Fpga::Hx8k => "hx8k",
            Fpga::Up5k => "up5k",
        }
    }
}

/// How the oscillator reaches the PLL. The clock pin decides which one can be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PllInput {
    /// Straight from the PLL's own pad.
    Pad,
    /// Through the fabric.
    Core,
}

/// The PLL's dividers, named as in Lattice's cell library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PllSettings {
    /// Where the reference comes from.
    pub input: PllInput,
    /// The reference is divided by one more than this.
    pub divr: u32,
    /// The result is multiplied by one more than this.
    pub divf: u32,
    /// That is divided by two to this power.
    pub divq: u32,
    /// The loop filter's range.
    pub filter: u32,
}

/// What the gateware and the tools need to know about a board.
#[derive(Debug, PartialEq, Eq)]
pub struct Board {
    /// The value of `--board`, and the name of its `.pcf`.
    pub name: &'static str,
    /// The chip on it.
    pub fpga: Fpga,
    /// The chip's package, as nextpnr names it.
    pub package: &'static str,
    /// The oscillator's frequency.
    pub oscillator_hz: u32,
    /// The PLL, on chips that have one.
    pub pll: Option<PllSettings>,
    /// The level that lights an LED.
    pub led_on: bool,
    /// The UART is on the flash's pins, so the gateware must keep the flash deselected.
    pub uart_shares_flash: bool,
    /// What joins the board to USB.
    pub bridge: Bridge,
    /// The UART's speed unless the user chooses another.
    pub default_baud: u32,
    /// What the board needs before its SRAM can be loaded, if that can be done at all.
    pub sram_setup: Option<&'static str>,
    /// What to check if a freshly flashed image does not answer.
    pub caveat: Option<&'static str>,
}

impl Board {
    /// The board with this name.
    pub fn named(name: &str) -> Option<&'static Board> {
        BOARDS.iter().find(|board| board.name == name)
    }

    /// The frequency that the gateware runs at.
    pub fn clock_hz(&self) -> u32 {
        self.pll.map_or(self.oscillator_hz, |pll| {
            (self.oscillator_hz / (pll.divr + 1) * (pll.divf + 1)) >> pll.divq
        })
    }

    /// The rates that both the gateware and the bridge make exactly, fastest first.
    pub fn baud_rates(&self) -> impl Iterator<Item = u32> {
        let clock_hz = self.clock_hz();
        (MIN_CLOCKS_PER_BIT..=clock_hz / MIN_BAUD)
            .filter(move |clocks| clock_hz.is_multiple_of(*clocks))
            .map(move |clocks| clock_hz / clocks)
            .filter(|&baud| self.bridge.makes_exactly(baud))
    }

    /// The engines of the board's default image.
    pub fn default_engines(&self) -> &'static [EngineKind] {
        match self.fpga {
            Fpga::Hx1k => &[EngineKind::Cube],
            Fpga::Hx8k | Fpga::Up5k => &[EngineKind::Cube, EngineKind::Lights, EngineKind::Line],
        }
    }

    /// Whether the chip can fill its SPRAM from the flash.
    pub fn reads_flash(&self) -> bool {
        self.fpga == Fpga::Up5k && !self.uart_shares_flash
    }

    /// Whether the chip is too small for two engines in one image.
    pub fn holds_one_engine(&self) -> bool {
        self.fpga == Fpga::Hx1k
    }

    /// Bytes of requests that the chip can hold: 2 KiB covers a USB round trip at 12 Mbaud.
    pub fn buffer_bytes(&self) -> u16 {
        match self.fpga {
            Fpga::Hx1k => 512,
            Fpga::Hx8k | Fpga::Up5k => 2048,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn top_rates(board: &str, count: usize) -> Vec<u32> {
        let rates = Board::named(board).unwrap().baud_rates();
        rates.take(count).map(|baud| baud / 1000).collect()
    }

    #[test]
    fn rates_are_exact_at_both_ends() {
        assert_eq!(top_rates("icebreaker", 6), [12_000, 6_000, 4_000, 3_000, 2_400, 2_000]);
        assert_eq!(top_rates("alchitry-cu", 4), [12_000, 6_000, 4_000, 3_000]);
        assert_eq!(top_rates("go-board", 3), [1_000, 500, 250]);
    }

    #[test]
    fn every_board_can_make_its_default_rate() {
        for board in BOARDS {
            let mut rates = board.baud_rates();
            assert!(rates.any(|baud| baud == board.default_baud), "{board:?}");
        }
    }

    #[test]
    fn every_pll_runs_within_its_limits() {
        for board in BOARDS {
            let Some(pll) = board.pll else { continue };
            let compared_mhz = board.oscillator_hz / (pll.divr + 1) / 1_000_000;
            assert!((10..=133).contains(&compared_mhz), "{board:?}");
            let oscillating_mhz = compared_mhz * (pll.divf + 1);
            assert!((533..=1066).contains(&oscillating_mhz), "{board:?}");
        }
    }
}
