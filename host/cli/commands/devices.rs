//! `permafrost devices`.

use anyhow::{Result, bail};

use crate::cli::{options::Options, output::Output};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &Options, _: &mut Output) -> Result<()> {
    bail!("this command is not written yet")
}
