//! The command line: options, input, output, and one file for each command.

mod batch;
mod calibration;
mod checks;
mod column;
mod commands;
mod cut;
mod draws;
mod engines;
mod failure;
mod help;
mod options;
mod output;
mod overwrite;
mod play;
mod progress;
mod signals;
mod svg;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Puzzle solvers in iCE40 gateware. Without a board, the same gateware runs in simulation.
#[derive(Parser)]
#[command(name = "permafrost", version)]
#[command(after_help = "\
Examples:
  permafrost cube solve \"R U2 F' R2 U F2 R' U R2 F U'\"
  permafrost lights solve 110/100/000
  permafrost line solve 1 3 2 6 5 4
  permafrost build --board icebreaker

Exit codes: 0 done; 1 no solution, or a proof failed; 2 bad input; 3 a device or tool failed")]
struct Cli {
    #[command(flatten)]
    options: options::Options,
    #[command(subcommand)]
    command: commands::Command,
}

pub fn main() -> ExitCode {
    let arguments = help::grouped(Cli::command()).get_matches();
    let mut cli = Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit());
    let mut output = output::Output::new(cli.options.json);
    let result = overwrite::Rule::of(&arguments, &cli.options).and_then(|rule| {
        cli.options.overwrite = rule;
        overwrite::guard(&arguments, &cli.options.overwrite, || {
            cli.command.run(&cli.options, &mut output)?;
            Ok(cli.options.settings()?.check_waveform()?)
        })
    });
    output.finish(result)
}
