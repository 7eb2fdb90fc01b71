//! Choosing the PLL's dividers. The limits are those that IceStorm's `icepll` keeps to.

use std::ops::RangeInclusive;

/// What the PLL takes, both before and after its first divider.
pub const REFERENCE_HZ: RangeInclusive<u32> = 10_000_000..=133_000_000;
const OSCILLATING_HZ: RangeInclusive<u64> = 533_000_000..=1_066_000_000;
const OUTPUT_HZ: RangeInclusive<u32> = 16_000_000..=275_000_000;
/// Where each further range of the loop filter begins.
const FILTER_MHZ: [u32; 5] = [17, 26, 44, 66, 101];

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

impl PllSettings {
    /// Every setting that keeps the PLL within its limits, with the least `divr` first.
    pub(super) fn all(input: PllInput, reference_hz: u32) -> impl Iterator<Item = PllSettings> {
        let compared = move |divr: u32| reference_hz / (divr + 1);
        let divr = (0..16).filter(move |&divr| {
            [reference_hz, compared(divr)].iter().all(|hz| REFERENCE_HZ.contains(hz))
        });
        let loops = divr.flat_map(move |divr| {
            let filter =
                1 + FILTER_MHZ.iter().filter(|&mhz| compared(divr) >= mhz * 1_000_000).count()
                    as u32;
            (0..128).map(move |divf| PllSettings { input, divr, divf, divq: 0, filter })
        });
        loops
            .filter(move |pll| OSCILLATING_HZ.contains(&pll.oscillating_hz(reference_hz)))
            .flat_map(|pll| (1..=6).map(move |divq| PllSettings { divq, ..pll }))
            .filter(move |pll| OUTPUT_HZ.contains(&pll.output_hz(reference_hz)))
    }

    pub(super) fn output_hz(self, reference_hz: u32) -> u32 {
        (self.oscillating_hz(reference_hz) >> self.divq) as u32
    }

    fn oscillating_hz(self, reference_hz: u32) -> u64 {
        u64::from(reference_hz) * u64::from(self.divf + 1) / u64::from(self.divr + 1)
    }
}
