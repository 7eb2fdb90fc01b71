//! `permafrost doctor`.

use std::{fs, path::PathBuf};

use anyhow::{Result, anyhow};
use itertools::Itertools;
use permafrost::checks::{UDEV_RULE, doctor, doctor_row, report};
use serde_json::json;

use crate::cli::options::{Options, optional_device};
use crate::cli::output::{Output, notice, printable};
use crate::cli::overwrite::{MARK, unwritable};

const INSTALL_RULE: &str =
    "permafrost doctor --udev-rule | sudo tee /etc/udev/rules.d/60-permafrost.rules";

/// Check the tools, the cache and access to attached boards, and say how to mend each fault
#[derive(clap::Args)]
#[command(arg = optional_device(), after_help = "\
It fails if a board could not be built for, flashed or reached. With --device it also calls that board.

Examples:
  permafrost doctor
  permafrost doctor --device /dev/ttyUSB1
  permafrost doctor --device usb --report report.txt
  permafrost doctor --udev-rule | sudo tee /etc/udev/rules.d/60-permafrost.rules")]
pub struct Args {
    /// Only print the udev rule that lets users flash and open boards
    #[arg(long)]
    udev_rule: bool,

    /// Also gather what a bug report needs into this file
    #[arg(long, value_name = "FILE", conflicts_with = "udev_rule")]
    report: Option<PathBuf>,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if args.udev_rule {
        return output.document(UDEV_RULE);
    }
    let settings = options.settings()?;
    let findings = doctor(&settings)?;
    for finding in &findings {
        let status = &finding.details["status"];
        let record = json!({"check": finding.name, "status": status, "detail": finding.account});
        output.result(&record, printable(&doctor_row(finding)))?;
    }
    output.flush()?;
    if let Some(path) = &args.report {
        let text = printable(&format!("{MARK} doctor\n\n{}", report(&settings, &findings)));
        fs::write(path, text).map_err(|error| unwritable(path, error))?;
        notice(format_args!(
            "wrote {}; it has paths and serial numbers, so read it before you share it",
            path.display()
        ));
    }
    if findings.iter().any(|finding| finding.details["status"] == "forbidden") {
        notice(format_args!(
            "run these, and replug the board:\n  {INSTALL_RULE}\n  sudo udevadm control --reload"
        ));
    }
    match findings.iter().filter(|finding| !finding.passed).map(|finding| finding.name).join(", ") {
        grave if grave.is_empty() => Ok(()),
        // The command has done its job, so its report stays.
        grave => output.failed(&anyhow!("mend these first: {grave}"), None),
    }
}
