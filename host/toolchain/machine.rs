//! The register machines and the cube's solver, each on its own.

use super::placement::{Report, place};
use super::synthesis::{ports, synthesise};
use crate::{Design, Error, Watch};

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
            Machine::Cube => permafrost_hdl::cube2::machine_verilog(module),
            Machine::Lights => permafrost_hdl::lights::machine_verilog(module),
            Machine::Line => permafrost_hdl::line::machine_verilog(module),
        }
    }

    /// Places it alone on the chip of `design`. Its Fmax is from register to register.
    pub fn measure(self, design: &Design, watch: &Watch) -> Result<Report, Error> {
        let (board, verilog) = (design.board, self.verilog("top"));
        // It has more ports than the chip has pins.
        let unpinned = Vec::from_iter(ports(&verilog).into_iter().filter(|&port| port != "clk_i"));
        let netlist = synthesise(&verilog, board, &unpinned, watch)?;
        Ok(place(&netlist, (board, &board.pcf(&["clk_i"], board.clock_hz())), 1, watch)?.report)
    }
}

/// The 2x2x2 solver without the link, as the module `cube_solver`, for the chip of `design`.
pub fn cube_solver_verilog(design: &Design) -> String {
    permafrost_hdl::cube2::cube_solver_verilog(design.board)
}
