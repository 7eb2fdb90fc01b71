//! `permafrost testbench`.

use anyhow::Result;
use permafrost_sim::Simulator;
use permafrost_sim::testbench::{self, Failure, Setup};
use serde_json::json;

use crate::cli::checks::{Selection, Tally};
use crate::cli::failure::bad_input;
use crate::cli::options::{Device, Options};
use crate::cli::output::Output;
use crate::cli::progress::Progress;

/// Run the testbenches that the tests use
///
/// They run on the rust-hdl blocks (--device sim) or on the generated Verilog (--device
/// verilator). Each brings its own design, so --board and --baud do not apply.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost testbench --list
  permafrost testbench cube-periods --vcd periods.vcd
  permafrost testbench link --device verilator")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
}

pub fn run(Args { selection }: Args, options: &Options, output: &mut Output) -> Result<()> {
    let all = testbench::all();
    let catalogue = all.iter().map(|bench| (bench.name, bench.about));
    let names = selection.choose("testbench", catalogue.clone())?;
    if selection.list {
        return selection.print(catalogue, options, output);
    }
    let simulator = match &options.device {
        Device::Sim => Simulator::RustHdl,
        Device::Verilator => Simulator::Verilator,
        other => {
            return Err(bad_input(format_args!(
                "testbenches run on --device sim or verilator, not {other}; \
                 `permafrost selftest` checks any device"
            )));
        }
    };
    let vcd = options.vcd.as_deref();
    if let (Some(_), [first, _, ..]) = (vcd, &names[..]) {
        return Err(bad_input(format_args!(
            "a waveform holds one testbench, and this is {} of them; name one, such as \
             `permafrost testbench {first} --vcd FILE`",
            names.len()
        )));
    }

    let mut tally = Tally::new(&names);
    for bench in all.iter().filter(|bench| names.contains(&bench.name)) {
        let progress = Progress::spinner(bench.name);
        let outcome = (bench.run)(&Setup { simulator, vcd });
        drop(progress);
        let (passed, account) = match outcome {
            Ok(account) => (true, account),
            Err(Failure::Mismatch(reason)) => (false, reason),
            Err(Failure::Simulator(error)) => return Err(error.into()),
        };
        let details = json!({"device": options.device.name()});
        tally.report(bench.name, passed, &account, details, output)?;
    }
    tally.finish(options)
}
