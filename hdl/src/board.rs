//! The boards. Each is one row here and one `.pcf` file.

use crate::protocol::EngineKind;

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

/// What the gateware needs to know about a board.
#[derive(Debug, PartialEq, Eq)]
pub struct Board {
    /// The value of `--board`.
    pub name: &'static str,
    /// The chip on it.
    pub fpga: Fpga,
    /// The oscillator's frequency.
    pub oscillator_hz: u32,
    /// The PLL, on chips that have one.
    pub pll: Option<PllSettings>,
    /// The level that lights an LED.
    pub led_on: bool,
}

const fn pll_12_to_48(input: PllInput) -> Option<PllSettings> {
    Some(PllSettings {
        input,
        divr: 0,
        divf: 63,
        divq: 4,
        filter: 1,
    })
}

/// Every board; the first is the default.
pub static BOARDS: &[Board] = &[
    Board {
        name: "icebreaker",
        fpga: Fpga::Up5k,
        oscillator_hz: 12_000_000,
        pll: pll_12_to_48(PllInput::Pad),
        led_on: false,
    },
    Board {
        name: "icestick",
        fpga: Fpga::Hx1k,
        oscillator_hz: 12_000_000,
        pll: pll_12_to_48(PllInput::Core),
        led_on: true,
    },
    Board {
        name: "hx8k",
        fpga: Fpga::Hx8k,
        oscillator_hz: 12_000_000,
        pll: pll_12_to_48(PllInput::Core),
        led_on: true,
    },
];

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

    /// The engines of the board's default image.
    pub fn default_engines(&self) -> &'static [EngineKind] {
        match self.fpga {
            Fpga::Hx1k => &[EngineKind::Cube],
            Fpga::Hx8k | Fpga::Up5k => &[EngineKind::Cube, EngineKind::Lights, EngineKind::Line],
        }
    }

    /// Bytes of requests that the chip can hold: 2 KiB covers a USB round trip at 12 Mbaud.
    pub fn buffer_bytes(&self) -> u16 {
        match self.fpga {
            Fpga::Hx1k => 512,
            Fpga::Hx8k | Fpga::Up5k => 2048,
        }
    }
}
