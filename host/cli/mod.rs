//! The command line: options, input, output, and one file for each command.

mod batch;
mod commands;
mod device;
mod failure;
mod input;
mod options;
mod output;
mod play;
mod progress;

use std::process::ExitCode;

use clap::Parser;

/// Puzzle solvers in iCE40 gateware. Without a board, the same gateware runs in simulation.
#[derive(Parser)]
#[command(name = "permafrost", version)]
struct Cli {
    #[command(flatten)]
    options: options::Options,
    #[command(subcommand)]
    command: commands::Command,
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut output = output::Output::new(cli.options.json);
    let result = cli.command.run(&cli.options, &mut output);
    output.finish(result)
}
