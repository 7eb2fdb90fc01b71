//! `permafrost formal`.

mod prove;
mod solve;

use std::time::Duration;

use anyhow::{Result, bail};
use permafrost::Stopped;

use crate::cli::options::{Options, no_device};
use crate::cli::{output::Output, signals};

/// Prove the gateware right, or solve a puzzle by model checking
///
/// Both work on the generated Verilog, whatever the --device. They need Yosys and CaDiCaL.
#[derive(clap::Args)]
#[command(arg = no_device(), after_help = "\
Examples:
  permafrost formal prove
  permafrost formal solve LBUFULFDBRLDURDBFRLFUDRB --vcd solve.vcd")]
pub struct Args {
    #[command(subcommand)]
    command: Command,

    /// End the solver after this long, with exit code 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

#[derive(clap::Subcommand)]
enum Command {
    Prove(prove::Args),
    Solve(solve::Args),
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok().filter(|&seconds| seconds > 0.0);
    let duration = number.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a positive number of seconds, such as 30 or 0.5")
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let watch = options.watch().within(args.timeout);
    let signal = signals::cancel(&watch)?;
    let settings = options.settings()?.watch(watch.clone());
    let outcome = match args.command {
        Command::Prove(args) => prove::run(args, settings, options, output),
        Command::Solve(args) => solve::run(args, settings, options, output),
    };
    match watch.check() {
        Err(Stopped::Cancelled) => signal.obey(),
        Err(_) if outcome.is_err() => bail!("timed out"),
        _ => {}
    }
    outcome
}
