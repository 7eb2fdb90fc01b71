//! The register machines, each on its own.

use permafrost_hdl::board::Board;
use permafrost_hdl::cube::CubeMachine;
use permafrost_hdl::lights::LightsMachine;
use permafrost_hdl::line::LineMachine;
use permafrost_hdl::protocol::lights::MAX_SIDE;
use permafrost_hdl::verilog::generate;

use super::image::pcf;
use super::placement::{Report, place};
use super::synthesis::{Pins, synthesise};
use crate::{Error, Watch};

/// A puzzle's state in flip-flops, with one move a clock.
///
/// ```
/// assert!(permafrost::toolchain::Machine::Line.verilog("line").contains("module line"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Machine {
    /// The 2x2x2 cube.
    Cube,
    /// Lights Out.
    Lights,
    /// The 1D Rubik.
    Line,
}

impl Machine {
    /// Its name, which is that of its engine.
    pub fn name(self) -> &'static str {
        match self {
            Machine::Cube => "cube",
            Machine::Lights => "lights",
            Machine::Line => "line",
        }
    }

    /// Its Verilog, with `module` as the name of the top module.
    pub fn verilog(self, module: &str) -> String {
        match self {
            Machine::Cube => generate(module, CubeMachine::default()),
            Machine::Lights => generate(module, LightsMachine::<MAX_SIDE>::default()),
            Machine::Line => generate(module, LineMachine::default()),
        }
    }

    /// Places it alone on the board's chip. Its Fmax is from register to register.
    pub fn measure(self, board: &Board, watch: &Watch) -> Result<Report, Error> {
        let netlist = synthesise(&self.verilog("top"), board, Pins::ClockOnly, watch)?;
        let clock_pin = pcf(board)?.lines().find(|line| line.starts_with("set_io clk_i "));
        let pcf = format!(
            "{}\nset_frequency clk_i {}\n",
            clock_pin.unwrap_or_default(),
            f64::from(board.clock_hz()) / 1e6
        );
        Ok(place(&netlist, (board, &pcf), 1, watch)?.report)
    }
}
