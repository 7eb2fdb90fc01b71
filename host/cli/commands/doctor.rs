//! `permafrost doctor`.

use std::fs;

use anyhow::{Result, bail};
use permafrost_sim::tools::{
    ABC, CADICAL, ICEBOX_VLOG, ICEPACK, ICEUNPACK, NEXTPNR, Tool, VERILATOR, YOSYS,
};
use permafrost_sim::{Error, bitstream, cache};
use regex::Regex;
use serde::Serialize;

use crate::cli::device;
use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, notice, printable};
use permafrost::discovery::{
    self,
    access::{self, Obstacle},
};
use permafrost::toolchain::Programmer;

const UDEV_RULE: &str = include_str!("../../../udev/60-permafrost.rules");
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

/// A tool, what needs it, and the oldest version that it has been tried at, if it gives one.
type Need = (Tool, &'static str, Option<(u32, u32)>);

const BUILDING: &str = "build and flash";
const TOOLS: [Need; 8] = [
    (YOSYS, BUILDING, Some((0, 23))),
    (NEXTPNR, BUILDING, Some((0, 4))),
    (ICEPACK, BUILDING, None),
    (VERILATOR, "--device verilator and bitstream", Some((5, 6))),
    (ICEUNPACK, "--device bitstream", None),
    (ICEBOX_VLOG, "--device bitstream", None),
    (ABC, "formal", None),
    (CADICAL, "formal", None),
];

#[derive(Serialize)]
struct Finding {
    check: String,
    /// `ok`, `missing`, `old`, `absent`, `forbidden`, `busy` or `failed`.
    status: &'static str,
    detail: String,
    /// Whether it stands between the user and a working board.
    #[serde(skip)]
    grave: bool,
}

impl Finding {
    fn new(check: &str, status: &'static str, detail: impl ToString) -> Finding {
        Finding {
            check: check.to_owned(),
            status,
            detail: detail.to_string(),
            grave: !matches!(status, "ok" | "old"),
        }
    }

    fn grave_only_if(mut self, condition: bool) -> Finding {
        self.grave &= condition;
        self
    }

    fn of_access(check: &str, path: &str) -> Finding {
        let obstructed = |obstacle: Obstacle| Finding::new(check, obstacle.name(), &obstacle);
        access::check(path).map_or_else(obstructed, |()| Finding::new(check, "ok", path))
    }
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if args.udev_rule {
        return output.document(UDEV_RULE);
    }
    let programmer = Programmer::best_for(options.board_or_default().bridge).tool();
    let mut findings = Vec::from(TOOLS.map(check_tool));
    findings.push(check_tool((programmer, BUILDING, None)));
    findings.push(match bitstream::chip_database() {
        Ok(path) => Finding::new("chip database", "ok", path.display()),
        Err(error) => Finding::new("chip database", "missing", error).grave_only_if(false),
    });
    findings.push(check_cache());
    findings.extend(check_boards(options)?);

    for finding in &findings {
        let Finding { check, status, detail, .. } = finding;
        output.result(finding, printable(&format!("{status:<9}  {check:<14}  {detail}")))?;
    }
    if let Some(finding) = findings.iter().find(|finding| finding.status == "forbidden") {
        notice(format_args!(
            "for the {}:\n  {INSTALL_RULE}\n  sudo udevadm control --reload",
            finding.check
        ));
    }
    let grave = findings.iter().filter(|finding| finding.grave);
    let grave: Vec<&str> = grave.map(|finding| &*finding.check).collect();
    if !grave.is_empty() {
        bail!("mend these first: {}", grave.join(", "));
    }
    Ok(())
}

fn check_tool((tool, needed_for, oldest): Need) -> Finding {
    let finding = match (tool.find(), oldest) {
        (Err(error), _) => Finding::new(tool.name, "missing", format!("for {needed_for}: {error}")),
        (Ok(path), None) => Finding::new(tool.name, "ok", path.display()),
        (Ok(_), Some(oldest)) => match tool.version(&Default::default()) {
            Ok(line) if version_in(&line).is_some_and(|version| version < oldest) => {
                let detail = format!("{line}; older than any version that has been tried");
                Finding::new(tool.name, "old", detail)
            }
            Ok(line) => Finding::new(tool.name, "ok", line),
            Err(error) => Finding::new(tool.name, "failed", error),
        },
    };
    finding.grave_only_if(needed_for == BUILDING)
}

fn version_in(line: &str) -> Option<(u32, u32)> {
    let version = Regex::new(r"(\d+)\.(\d+)").expect("the pattern is valid");
    let (_, [major, minor]) = version.captures(line)?.extract();
    major.parse().ok().zip(minor.parse().ok())
}

fn check_cache() -> Finding {
    let writable = cache::shelf("").and_then(|root| {
        let tried = fs::create_dir_all(&root).and_then(|()| tempfile::tempfile_in(&root));
        tried.map_err(Error::file(&root)).map(|_| root)
    });
    match writable {
        Ok(root) => Finding::new("cache", "ok", root.display()),
        Err(error) => Finding::new("cache", "failed", format!("{error}; set PERMAFROST_CACHE")),
    }
}

/// Only a board that the user has named is called.
fn check_boards(options: &Options) -> Result<Vec<Finding>> {
    let named = matches!(options.device, Device::Usb | Device::Port(_));
    let mut findings = Vec::new();
    for usb in discovery::attached() {
        let its_port = matches!(&options.device, Device::Port(path) if usb.has_port(path));
        if matches!(options.device, Device::Port(_)) && !its_port {
            continue;
        }
        if let Some(node) = usb.node() {
            findings.push(Finding::of_access("USB device", &node.to_string_lossy()));
        }
        match &usb.port {
            Some(_) if its_port => {}
            Some(path) => findings.push(Finding::of_access("port", path)),
            None => findings.push(Finding::new("port", "absent", discovery::without_port(&usb))),
        }
    }
    if let Device::Port(path) = &options.device {
        findings.push(Finding::of_access("port", path));
    } else if findings.is_empty() {
        let absent = Finding::new("board", "absent", discovery::none_attached(None));
        findings.push(absent.grave_only_if(named));
    }

    if named && findings.iter().all(|finding| !finding.grave) {
        let design = device::design_to_reach(options, &[])?;
        findings.push(match device::require_chip(options, &design) {
            Ok(chip) => {
                let (board, build_id) = (&chip.identity().board, chip.identity().build_id);
                Finding::new("link", "ok", format!("{board} answers, with build ID {build_id}"))
            }
            Err(error) => Finding::new("link", "failed", format!("{error:#}")),
        });
    }
    Ok(findings)
}
