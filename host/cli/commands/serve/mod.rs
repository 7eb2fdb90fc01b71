//! `permafrost serve`.

#[cfg(unix)]
mod relay;
#[cfg(unix)]
mod terminal;

use anyhow::Result;

use crate::cli::{device::Engines, options::Options, output::Output};

/// Put a simulated board on a pseudo-terminal until interrupted, and print the port's path
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost serve &
  permafrost cube move \"R U\" --device /dev/pts/5
  permafrost serve --device verilator --board icestick")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,
}

#[cfg(unix)]
pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use anyhow::Context;
    use signal_hook::consts::{SIGINT, SIGTERM};

    let design = args.engines.design(options)?;
    let board = crate::cli::device::simulate(options, &design)?;
    let terminal =
        terminal::Terminal::open(design.baud).context("cannot make a pseudo-terminal")?;
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    let record = serde_json::json!({ "port": terminal.path, "baud": design.baud });
    output.result(&record, &terminal.path)?;
    output.flush()?;

    let mut relay = relay::Relay::new(board, &design, terminal);
    while !interrupted.load(Ordering::Relaxed) {
        relay.step().context("lost the pseudo-terminal")?;
    }
    Ok(relay.board.finish()?)
}

#[cfg(not(unix))]
pub fn run(_: Args, _: &Options, _: &mut Output) -> Result<()> {
    anyhow::bail!("this system has no pseudo-terminals; use --device sim, or serve from WSL")
}
