//! `permafrost doctor`.

use anyhow::{Result, bail};
use itertools::Itertools;
use permafrost::checks::{Finding, UDEV_RULE, doctor};

use crate::cli::options::Options;
use crate::cli::output::{Output, notice, printable};

const INSTALL_RULE: &str =
    "permafrost doctor --udev-rule | sudo tee /etc/udev/rules.d/60-permafrost.rules";

/// Check the tools, the cache and access to attached boards, and say how to mend each fault
#[derive(clap::Args)]
#[command(after_help = "\
It fails if a board could not be built for, flashed or reached. With --device it also calls that board.

Examples:
  permafrost doctor
  permafrost doctor --device /dev/ttyUSB1
  permafrost doctor --udev-rule | sudo tee /etc/udev/rules.d/60-permafrost.rules")]
pub struct Args {
    /// Only print the udev rule that lets users flash and open boards
    #[arg(long)]
    udev_rule: bool,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if args.udev_rule {
        return output.document(UDEV_RULE);
    }
    let findings = doctor(&options.settings()?)?;
    for finding @ Finding { check, status, detail, .. } in &findings {
        output.result(finding, printable(&format!("{status:<9}  {check:<14}  {detail}")))?;
    }
    output.flush()?;
    if findings.iter().any(|finding| finding.status == "forbidden") {
        notice(format_args!(
            "run these, and replug the board:\n  {INSTALL_RULE}\n  sudo udevadm control --reload"
        ));
    }
    match findings.iter().filter(|finding| finding.grave).map(|finding| finding.check).join(", ") {
        grave if grave.is_empty() => Ok(()),
        grave => bail!("mend these first: {grave}"),
    }
}
