//! Opening the device that the options name.

use anyhow::{Result, bail};
use permafrost::{Chip, EngineKind};
use permafrost_hdl::board::{BOARDS, Board};
use permafrost_hdl::design::Design;
use permafrost_sim::{SimulatedBoard, Simulator};

use super::failure::bad_input;
use super::options::{Device, Options};
use super::output::notice;

/// The image that the options describe. With no `engines`, it has the board's default set.
pub fn design(options: &Options, engines: &[EngineKind]) -> Result<Design> {
    let board = match &options.board {
        None => &BOARDS[0],
        Some(name) => Board::named(name).ok_or_else(|| bad_input(format!("no board {name}")))?,
    };
    let engines = if engines.is_empty() {
        board.default_engines()
    } else {
        engines
    };
    let baud = options.baud.unwrap_or(3_000_000);
    Ok(Design {
        board,
        baud,
        engines: engines.to_vec(),
    })
}

/// Connects to a chip that holds `engine`, or gives `None` for `--device cpu`.
pub fn open(options: &Options, engine: EngineKind) -> Result<Option<Chip>> {
    connect(options, &design(options, &[engine])?)
}

/// As [`open`]. A simulated device runs `design`; a real one runs whatever it was flashed with.
pub fn connect(options: &Options, design: &Design) -> Result<Option<Chip>> {
    let simulate = |simulator| SimulatedBoard::start(design, simulator, options.vcd.as_deref());
    let mut chip = match &options.device {
        Device::Cpu => return Ok(None),
        Device::Sim => Chip::connect(simulate(Simulator::RustHdl)?)?,
        Device::Verilator => Chip::connect(simulate(Simulator::Verilator)?)?,
        Device::Port(path) => Chip::open(path, design.baud)?,
        Device::Bitstream | Device::Usb => bail!("this device is not written yet"),
    };
    let mut reported = None;
    chip.on_busy(move |done, total| {
        if reported.replace(done) != Some(done) {
            notice(format_args!(
                "the chip is building its table: {done} of {total}"
            ));
        }
    });
    Ok(Some(chip))
}
