//! `permafrost serve`.

use anyhow::Result;

use crate::cli::{engines::Engines, options::Options, output::Output};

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
    let (design, settings) = (
        args.engines.design(args.engines.compiled.search()?.as_ref(), options)?,
        options.settings()?,
    );
    permafrost::serve(&settings, &design, |port| {
        crate::cli::signals::cancel(&options.watch())?;
        output.result(&serde_json::json!({ "port": port, "baud": design.baud }), port)?;
        output.flush()
    })
}

#[cfg(not(unix))]
pub fn run(_: Args, _: &Options, _: &mut Output) -> Result<()> {
    anyhow::bail!("this system has no pseudo-terminals; use --device sim, or serve from WSL")
}
