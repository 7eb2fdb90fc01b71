//! Opening the device that the options name.

mod design;

use anyhow::Result;
pub use design::{Engines, build, design, design_to_reach};
use permafrost::Chip;
use permafrost_hdl::design::Design;
use permafrost_sim::SimulatedBoard;

use super::options::Options;

pub fn require_chip(options: &Options, design: &Design) -> Result<Chip> {
    Ok(options.settings()?.connect(design)?)
}

pub fn simulate(options: &Options, design: &Design) -> Result<SimulatedBoard> {
    Ok(options.settings()?.simulate(design)?)
}
