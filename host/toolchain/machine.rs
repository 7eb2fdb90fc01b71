//! The register machines, each on its own.

use permafrost_hdl::line::LineMachine;
use permafrost_hdl::verilog::generate;

/// A puzzle's state in flip-flops, with one move a clock.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Machine {
    Line,
}

impl Machine {
    pub fn name(self) -> &'static str {
        match self {
            Machine::Line => "line",
        }
    }

    /// Its Verilog, with `module` as the name of the top module.
    pub fn verilog(self, module: &str) -> String {
        match self {
            Machine::Line => generate(module, LineMachine::default()),
        }
    }
}
