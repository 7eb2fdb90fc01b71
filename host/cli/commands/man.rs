//! `permafrost man`.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::CommandFactory;

use crate::cli::failure::bad_input;
use crate::cli::options::{Options, no_device};
use crate::cli::{Cli, output::Output};

/// Print a man page, or write the pages of all commands
#[derive(clap::Args)]
#[command(arg = no_device(), after_help = "\
Examples:
  permafrost man | man -l -
  permafrost man cube solve | man -l -
  permafrost man --out ~/.local/share/man/man1")]
pub struct Args {
    /// The command to describe [default: permafrost itself]
    command: Vec<String>,

    /// Write one page for each command into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, _: &Options, output: &mut Output) -> Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    if let Some(folder) = args.out {
        return fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(root, &folder))
            .map_err(|error| {
                bad_input(format_args!("cannot write {}: {error}", folder.display()))
            });
    }
    let command = args.command.iter().try_fold(&root, |parent, name| {
        parent
            .find_subcommand(name)
            .ok_or_else(|| bad_input(format_args!("{} has no command `{name}`", parent.get_name())))
    })?;
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    output.document(page)
}
