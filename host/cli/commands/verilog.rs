//! `permafrost verilog`.

use anyhow::Result;
use serde_json::json;

use crate::cli::{engines::Engines, options::Options, output::Output};
use permafrost::toolchain::Machine;

/// Print the generated Verilog: a board's top level, or one register machine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost verilog cube > cube.v
  permafrost verilog --board icestick --engines lights > top.v")]
pub struct Args {
    /// The register machine to print alone, as a module of that name [default: the top level]
    #[arg(conflicts_with = "engines")]
    module: Option<Machine>,

    #[command(flatten)]
    engines: Engines,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let (module, verilog) = match args.module {
        Some(machine) => (machine.name(), machine.verilog(machine.name())),
        None => ("top", args.engines.design(options)?.verilog()),
    };
    output.result(&json!({ "module": module, "verilog": verilog }), &verilog)
}
