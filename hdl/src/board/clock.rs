//! Choosing a board file's clock and baud rate, or saying why there is none.

use toml::Spanned;

use super::baud::USUAL_BAUD;
use super::model::Board;
use super::package::{Package, Part};
use super::pll::REFERENCE_HZ;
use super::wiring::{Fault, fault};

/// The fastest rate that the FTDI drivers of Linux, macOS and Windows all reach.
const PORTABLE_BAUD: u32 = 3_000_000;

/// `board` with its PLL set.
pub fn clocked(
    oscillator_mhz: &Spanned<f64>,
    clock_mhz: Option<&Spanned<f64>>,
    board: Board,
    part: Part,
    package: &Package,
) -> Result<Board, Fault> {
    let hindrance = if package.pll.is_empty() {
        Some(format!("the {} package has no PLL", board.package))
    } else if board.pll_input.is_none() {
        Some(format!("an input on pin {} takes the PLL's place", package.pll.join(" or ")))
    } else {
        (!REFERENCE_HZ.contains(&board.oscillator_hz)).then(|| "the PLL takes 10 to 133 MHz".into())
    };
    let Some(asked) = clock_mhz else {
        let usual = board.at_clock(part.clock_hz);
        return usual.filter(|_| hindrance.is_none() || package.pll.is_empty()).ok_or_else(|| {
            let (why, mhz) = (hindrance.unwrap_or_default(), oscillator_mhz.get_ref());
            let cause = format!(
                "{} needs a clock of {} MHz, but {why}",
                part.name,
                part.clock_hz / 1_000_000
            );
            fault(
                oscillator_mhz,
                format!("{cause}; clock_mhz = {mhz} would use the oscillator as it is"),
            )
        });
    };
    let (hz, ceiling) = (hertz(asked)?, part.clock_hz / 2 * 5);
    if hz > ceiling {
        let cause =
            format!("no image closes timing above {} MHz on {}", ceiling / 1_000_000, part.name);
        return Err(fault(asked, cause));
    }
    let miss = |board: &Board| board.clock_hz().abs_diff(hz);
    let nearest = board.at_every_clock().min_by_key(miss).unwrap_or(board);
    (miss(&nearest) <= hz / 200).then_some(nearest).ok_or_else(|| {
        let why = hindrance.unwrap_or("the PLL cannot make this clock".into());
        fault(
            asked,
            format!("{why}; the nearest clock is {} MHz", f64::from(nearest.clock_hz()) / 1e6),
        )
    })
}

/// The default rate of `board`.
pub fn baud(
    oscillator_mhz: &Spanned<f64>,
    baud: Option<&Spanned<u32>>,
    board: &Board,
) -> Result<u32, Fault> {
    let Some(baud) = baud else {
        let usual = USUAL_BAUD.into_iter().find(|&baud| baud <= PORTABLE_BAUD && board.makes(baud));
        return usual.ok_or(fault(oscillator_mhz, "this clock makes no usual baud rate"));
    };
    let refused = |(cause, nearest)| fault(baud, format!("{cause}; the nearest are {nearest:?}"));
    board.check_baud(*baud.get_ref()).map_err(refused)
}

pub fn hertz(mhz: &Spanned<f64>) -> Result<u32, Fault> {
    let is_possible = (1.0..=275.0).contains(mhz.get_ref());
    is_possible
        .then(|| (mhz.get_ref() * 1e6).round() as u32)
        .ok_or(fault(mhz, "a clock is from 1 to 275 MHz"))
}
