//! The iCE40 parts, and the pins of their packages.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

/// A die of the iCE40 family. The LP and 4K parts have those of the HX1K and HX8K.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fpga {
    /// 1,280 logic cells and 16 block RAMs.
    Hx1k,
    /// 7,680 logic cells and 32 block RAMs.
    Hx8k,
    /// 5,280 slower logic cells, 30 block RAMs and 128 KiB of SPRAM.
    Up5k,
}

/// A chip as it is sold.
#[derive(Clone, Copy)]
pub struct Part {
    pub name: &'static str,
    pub fpga: Fpga,
    /// The part that nextpnr places and times it as.
    pub placed_as: &'static str,
    /// A clock at which the default image closes timing with a margin.
    pub clock_hz: u32,
}

pub const PARTS: [Part; 7] = [
    Part { name: "up5k", fpga: Fpga::Up5k, placed_as: "up5k", clock_hz: 36_000_000 },
    Part { name: "hx1k", fpga: Fpga::Hx1k, placed_as: "hx1k", clock_hz: 72_000_000 },
    Part { name: "hx4k", fpga: Fpga::Hx8k, placed_as: "hx8k", clock_hz: 96_000_000 },
    Part { name: "hx8k", fpga: Fpga::Hx8k, placed_as: "hx8k", clock_hz: 96_000_000 },
    Part { name: "lp1k", fpga: Fpga::Hx1k, placed_as: "lp1k", clock_hz: 48_000_000 },
    Part { name: "lp4k", fpga: Fpga::Hx8k, placed_as: "lp8k", clock_hz: 60_000_000 },
    Part { name: "lp8k", fpga: Fpga::Hx8k, placed_as: "lp8k", clock_hz: 60_000_000 },
];

/// One entry of `packages.toml`.
#[derive(Deserialize)]
pub struct Package {
    pins: String,
    /// The pins of the configuration flash: select, clock, data out and data in.
    pub spi: [String; 4],
    /// The pin beside each PLL. As an input it can feed that PLL, and otherwise blocks it.
    #[serde(default)]
    pub pll: Vec<String>,
    /// The pins of the LED driver's channels.
    #[serde(default)]
    pub rgb: Vec<String>,
}

impl Fpga {
    /// The size of any bitstream that icepack makes for the die.
    pub fn bitstream_bytes(self) -> usize {
        match self {
            Fpga::Hx1k => 32_220,
            Fpga::Hx8k => 135_100,
            Fpga::Up5k => 104_090,
        }
    }

    /// The die's packages, as nextpnr names them.
    pub(super) fn packages(self) -> &'static BTreeMap<String, Package> {
        static ALL: LazyLock<BTreeMap<Fpga, BTreeMap<String, Package>>> = LazyLock::new(|| {
            toml::from_str(include_str!("packages.toml")).expect("the table is valid")
        });
        &ALL[&self]
    }

    /// The pins that can carry a signal in one of its packages.
    pub fn pins(self, package: &str) -> Vec<String> {
        let rows = self.packages().get(package).into_iter().flat_map(|p| p.pins.split_whitespace());
        let mut pins = Vec::new();
        for row in rows {
            let (letter, ranges) = row.split_at(row.find(char::is_numeric).unwrap_or_default());
            for range in ranges.split(',') {
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                let number = |text: &str| text.parse::<u32>().expect("the table is valid");
                pins.extend((number(first)..=number(last)).map(|n| format!("{letter}{n}")));
            }
        }
        pins
    }
}
