//! `permafrost verilog`.

use anyhow::Result;
use permafrost::EngineKind;
use serde_json::json;

use crate::cli::{device, options::Options, output::Output};

/// Print the generated Verilog
#[derive(clap::Args)]
pub struct Args {
    /// The engines in the top level [default: the board's own set]
    #[arg(long, value_delimiter = ',')]
    engines: Vec<EngineKind>,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let verilog = device::design(options, &args.engines)?.verilog();
    output.result(&json!({ "verilog": verilog }), &verilog)
}
