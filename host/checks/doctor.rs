//! What stands between a user and a working board.

use permafrost_hdl::board::Bridge;
use permafrost_sim::tools::{
    ABC, CADICAL, ICEBOX_VLOG, ICEPACK, ICEUNPACK, NEXTPNR, Tool, VERILATOR, YOSYS,
};
use permafrost_sim::{bitstream, cache};
use serde_json::json;

use super::Outcome;
use crate::discovery::access::{self, Obstacle};
use crate::toolchain::{Programmer, find_own};
use crate::{Device, Error, Settings, Watch, discovery};

/// For `/etc/udev/rules.d`: lets the user at a Linux machine flash and open every kind of board.
pub const UDEV_RULE: &str = include_str!("../../udev/60-permafrost.rules");

/// A tool, what needs it, and the oldest version that it has been tried at, if it gives one.
type Need = (Tool, &'static str, Option<(u32, u32)>);

const BUILDING: &str = "build and flash";
const TOOLS: [Need; 8] = [
    (YOSYS, BUILDING, Some((0, 23))),
    (NEXTPNR, BUILDING, Some((0, 4))),
    (ICEPACK, BUILDING, None),
    (VERILATOR, "the verilator and bitstream devices", Some((5, 6))),
    (ICEUNPACK, "the bitstream device", None),
    (ICEBOX_VLOG, "the bitstream device", None),
    (ABC, "formal", None),
    (CADICAL, "formal", None),
];

fn finding(name: &'static str, status: &str, detail: impl ToString) -> Outcome {
    let (passed, account) = (matches!(status, "ok" | "old"), detail.to_string());
    Outcome { name, passed, account, details: json!({"status": status}) }
}

fn fails_only_if(is_needed: bool, outcome: Outcome) -> Outcome {
    Outcome { passed: outcome.passed || !is_needed, ..outcome }
}

fn check_access(name: &'static str, path: &str) -> Outcome {
    let obstructed = |obstacle: Obstacle| finding(name, obstacle.name(), &obstacle);
    access::check(path).map_or_else(obstructed, |()| finding(name, "ok", path))
}

/// One of [`doctor`]'s outcomes as a row of a table.
pub fn doctor_row(Outcome { name, account, details, .. }: &Outcome) -> String {
    format!("{:<9}  {name:<14}  {account}", details["status"].as_str().unwrap_or_default())
}

/// Checks the tools, the cache and access to attached boards. It calls only a board that the
/// settings' device names.
///
/// A check fails only if a board could not be built for, flashed or reached. Its details have a
/// `status`: `ok`, `missing`, `old`, `absent`, `forbidden`, `busy` or `failed`.
///
/// ```
/// use permafrost::{Device, Settings, checks::doctor};
///
/// let findings = doctor(&Settings::new(Device::Sim))?;
/// assert!(findings.iter().any(|finding| finding.name == "yosys"));
/// # Ok::<(), permafrost::Error>(())
/// ```
pub fn doctor(settings: &Settings) -> Result<Vec<Outcome>, Error> {
    let mut findings = Vec::from_iter(TOOLS.map(|need| check_tool(need, &settings.watch)));
    findings.push(check_programmer(settings));
    findings.push(match bitstream::chip_database() {
        Ok(path) => finding("chip database", "ok", path.display()),
        Err(error) => fails_only_if(false, finding("chip database", "missing", error)),
    });
    findings.push(check_cache());
    findings.extend(check_boards(settings)?);
    Ok(findings)
}

fn check_tool((tool, needed_for, oldest): Need, watch: &Watch) -> Outcome {
    let outcome = match (tool.find(), oldest) {
        (Err(error), _) => finding(tool.name, "missing", format!("for {needed_for}: {error}")),
        (Ok(path), None) => finding(tool.name, "ok", path.display()),
        (Ok(_), Some(oldest)) => match tool.version(watch) {
            Ok(line) if Tool::release(&line).is_some_and(|version| version < oldest) => {
                let detail = format!("{line}; older than any version that has been tried");
                finding(tool.name, "old", detail)
            }
            Ok(line) => finding(tool.name, "ok", line),
            Err(error) => finding(tool.name, "failed", error),
        },
    };
    fails_only_if(needed_for == BUILDING, outcome)
}

fn check_programmer(settings: &Settings) -> Outcome {
    if let Some(own) = settings.board.and_then(|board| board.programmer) {
        return match find_own(own.write[0]) {
            Ok(path) => finding(own.write[0], "ok", path.display()),
            Err(error) => finding(own.write[0], "missing", error),
        };
    }
    let bridge = settings.board.and_then(|board| board.bridge).unwrap_or(Bridge::Ft2232h);
    check_tool((Programmer::best_for(bridge).tool(), BUILDING, None), &settings.watch)
}

fn check_cache() -> Outcome {
    let writable = cache::shelf("").and_then(|root| {
        tempfile::tempfile_in(&root).map_err(permafrost_sim::Error::file(&root)).map(|_| root)
    });
    match writable {
        Ok(root) => finding("cache", "ok", root.display()),
        Err(error) => finding("cache", "failed", format!("{error}; set PERMAFROST_CACHE")),
    }
}

fn check_boards(settings: &Settings) -> Result<Vec<Outcome>, Error> {
    let named = matches!(settings.device, Device::Usb | Device::Port(_));
    let mut findings = Vec::new();
    for usb in discovery::attached() {
        let its_port = matches!(&settings.device, Device::Port(path) if usb.has_port(path));
        if matches!(settings.device, Device::Port(_)) && !its_port {
            continue;
        }
        if let Some(node) = usb.node() {
            findings.push(check_access("USB device", &node.to_string_lossy()));
        }
        match &usb.port {
            Some(_) if its_port => {}
            Some(path) => findings.push(check_access("port", path)),
            None => findings.push(finding("port", "absent", discovery::without_port(&usb))),
        }
    }
    if let Device::Port(path) = &settings.device {
        findings.push(check_access("port", path));
    } else if findings.is_empty() {
        let absent = finding("board", "absent", discovery::none_attached(None));
        findings.push(fails_only_if(named, absent));
    }

    if named && findings.iter().all(|finding| finding.passed) {
        findings.push(match settings.connect(&settings.design_to_reach(&[])?) {
            Ok(chip) => {
                let (board, build_id) = (&chip.identity().board, chip.identity().build_id);
                finding("link", "ok", format!("{board} answers, with build ID {build_id}"))
            }
            Err(error) => finding("link", "failed", error),
        });
    }
    Ok(findings)
}

#[test]
fn the_udev_rule_covers_every_bridge() {
    for (vendor, product) in Bridge::ALL.map(|bridge| bridge.usb_id()) {
        let ids = format!(r#"{{idVendor}}=="{vendor:04x}", ATTRS{{idProduct}}=="{product:04x}""#);
        assert!(UDEV_RULE.contains(&ids), "{ids}");
    }
}
