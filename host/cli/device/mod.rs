//! Opening the device that the options name.

mod design;
mod recorded;

use anyhow::Result;
use permafrost::{Chip, EngineKind, discovery};
use permafrost_hdl::design::Design;
use permafrost_sim::{SimulatedBoard, Simulator};

pub use design::{Engines, build, design, design_to_reach};
use recorded::Recorded;
pub use recorded::check_waveform;

use super::failure::bad_input;
use super::options::{Device, Options};

/// Connects to a chip that holds `engine`, or gives `None` for `--device cpu`.
pub fn open(options: &Options, engine: EngineKind) -> Result<Option<Chip>> {
    let mut design = design_to_reach(options, &[engine])?;
    let usual = design.board.default_engines();
    match options.device {
        // The image that `build` makes, which may well be in the cache.
        Device::Bitstream if usual.contains(&engine) => {
            design = Design::new(design.board, design.baud, usual)
        }
        // Nothing shows the rate, so the simulator need not spend its cycles on a slow wire.
        Device::Sim | Device::Verilator if options.baud.is_none() && options.vcd.is_none() => {
            design = Design::fastest(design.board, &[engine]);
        }
        _ => {}
    }
    connect(options, &design)
}

/// As [`open`]. A simulated device runs `design`; a real one runs whatever it was flashed with.
pub fn connect(options: &Options, design: &Design) -> Result<Option<Chip>> {
    let mut chip = match &options.device {
        Device::Cpu => return Ok(None),
        Device::Port(path) => discovery::connect(path, design.baud)?,
        Device::Usb => discovery::connect(
            &discovery::find_port(options.board.is_some().then_some(design.board))?,
            design.baud,
        )?,
        _ => Chip::connect(Recorded(simulate(options, design)?))?,
    };
    let (mut reported, watch) = (None, options.watch());
    chip.on_busy(move |done, total| {
        if reported.replace(done) != Some(done) {
            watch.notice(format!("the chip is building its table: {done} of {total}"));
        }
    });
    Ok(Some(chip))
}

/// As [`connect`], for a command that is about the chip itself.
pub fn require_chip(options: &Options, design: &Design) -> Result<Chip> {
    let chip = connect(options, design)?;
    chip.ok_or_else(|| bad_input("this command needs a chip; choose a --device other than cpu"))
}

/// Powers up `design` in the simulator that the options name.
pub fn simulate(options: &Options, design: &Design) -> Result<SimulatedBoard> {
    let vcd = options.vcd.as_deref();
    Ok(match options.device {
        Device::Sim => SimulatedBoard::start(design, Simulator::RustHdl, vcd)?,
        Device::Verilator => SimulatedBoard::verilated(design, vcd, &options.watch())?,
        Device::Bitstream => build(design, options)?.simulate(vcd, &options.watch())?,
        Device::Cpu | Device::Usb | Device::Port(_) => {
            return Err(options.not_simulated("this command"));
        }
    })
}
