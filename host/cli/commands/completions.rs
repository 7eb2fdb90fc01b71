//! `permafrost completions`.

use anyhow::Result;
use clap::CommandFactory;

use crate::cli::options::{Options, no_device};
use crate::cli::{Cli, output::Output};

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(arg = no_device(), after_help = "\
Examples:
  permafrost completions bash > ~/.local/share/bash-completion/completions/permafrost
  permafrost completions zsh > ~/.zfunc/_permafrost
  permafrost completions fish > ~/.config/fish/completions/permafrost.fish")]
pub struct Args {
    /// The shell that will run the script
    shell: clap_complete::Shell,
}

pub fn run(args: Args, _: &Options, output: &mut Output) -> Result<()> {
    let mut command = Cli::command();
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    output.document(script)
}
