//! `permafrost testbench`.

use anyhow::Result;
use permafrost::checks::Suite;

use crate::cli::{checks::Selection, engines::PuzzleOption, options::Options, output::Output};

/// Run the testbenches that the tests use
///
/// They run on the rust-hdl blocks (--device sim) or on the generated Verilog (--device
/// verilator). Each brings its own design, so --board and --baud do not apply.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost testbench --list
  permafrost testbench cube-periods --vcd periods.vcd
  permafrost testbench --puzzle skewb
  permafrost testbench link --device verilator")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    compiled: PuzzleOption,
}

pub fn run(
    Args { selection, compiled }: Args,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    let suite = match compiled.search()? {
        Some(search) => match search.own_engine() {
            Some(group) => Suite::testbenches().only(group)?,
            None => Suite::testbenches_of(search.compiled()?.clone()),
        },
        None => Suite::testbenches(),
    };
    selection.run(&selection.of(suite)?, &options.settings()?, options, output)
}
