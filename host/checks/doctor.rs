//! What stands between a user and a working board.

use permafrost_hdl::board::Bridge;
use permafrost_sim::tools::{
    ABC, CADICAL, ICEBOX_VLOG, ICEPACK, ICEUNPACK, NEXTPNR, Tool, VERILATOR, YOSYS,
};
use permafrost_sim::{bitstream, cache};
use serde::Serialize;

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

/// One thing that [`doctor`] has looked at.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The thing.
    pub check: &'static str,
    /// `ok`, `missing`, `old`, `absent`, `forbidden`, `busy` or `failed`.
    pub status: &'static str,
    /// What was seen, and how to mend it.
    pub detail: String,
    /// Whether it keeps a board from being built for, flashed or reached.
    #[serde(skip)]
    pub grave: bool,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:<9}  {:<14}  {}", self.status, self.check, self.detail)
    }
}

impl Finding {
    fn new(check: &'static str, status: &'static str, detail: impl ToString) -> Finding {
        Finding {
            check,
            status,
            detail: detail.to_string(),
            grave: !matches!(status, "ok" | "old"),
        }
    }

    fn grave_only_if(mut self, condition: bool) -> Finding {
        self.grave &= condition;
        self
    }

    fn of_access(check: &'static str, path: &str) -> Finding {
        let obstructed = |obstacle: Obstacle| Finding::new(check, obstacle.name(), &obstacle);
        access::check(path).map_or_else(obstructed, |()| Finding::new(check, "ok", path))
    }
}

/// Checks the tools, the cache and access to attached boards. It calls only a board that the
/// settings' device names.
///
/// ```
/// use permafrost::{Device, Settings, checks::doctor};
///
/// let findings = doctor(&Settings::new(Device::Sim))?;
/// assert!(findings.iter().any(|finding| finding.check == "yosys"));
/// # Ok::<(), permafrost::Error>(())
/// ```
pub fn doctor(settings: &Settings) -> Result<Vec<Finding>, Error> {
    let mut findings = Vec::from_iter(TOOLS.map(|need| check_tool(need, &settings.watch)));
    findings.push(check_programmer(settings));
    findings.push(match bitstream::chip_database() {
        Ok(path) => Finding::new("chip database", "ok", path.display()),
        Err(error) => Finding::new("chip database", "missing", error).grave_only_if(false),
    });
    findings.push(check_cache());
    findings.extend(check_boards(settings)?);
    Ok(findings)
}

fn check_tool((tool, needed_for, oldest): Need, watch: &Watch) -> Finding {
    let finding = match (tool.find(), oldest) {
        (Err(error), _) => Finding::new(tool.name, "missing", format!("for {needed_for}: {error}")),
        (Ok(path), None) => Finding::new(tool.name, "ok", path.display()),
        (Ok(_), Some(oldest)) => match tool.version(watch) {
            Ok(line) if Tool::release(&line).is_some_and(|version| version < oldest) => {
                let detail = format!("{line}; older than any version that has been tried");
                Finding::new(tool.name, "old", detail)
            }
            Ok(line) => Finding::new(tool.name, "ok", line),
            Err(error) => Finding::new(tool.name, "failed", error),
        },
    };
    finding.grave_only_if(needed_for == BUILDING)
}

fn check_programmer(settings: &Settings) -> Finding {
    if let Some(own) = settings.board.and_then(|board| board.programmer) {
        return match find_own(own.write[0]) {
            Ok(path) => Finding::new(own.write[0], "ok", path.display()),
            Err(error) => Finding::new(own.write[0], "missing", error),
        };
    }
    let bridge = settings.board.and_then(|board| board.bridge).unwrap_or(Bridge::Ft2232h);
    check_tool((Programmer::best_for(bridge).tool(), BUILDING, None), &settings.watch)
}

fn check_cache() -> Finding {
    let writable = cache::shelf("").and_then(|root| {
        tempfile::tempfile_in(&root).map_err(permafrost_sim::Error::file(&root)).map(|_| root)
    });
    match writable {
        Ok(root) => Finding::new("cache", "ok", root.display()),
        Err(error) => Finding::new("cache", "failed", format!("{error}; set PERMAFROST_CACHE")),
    }
}

fn check_boards(settings: &Settings) -> Result<Vec<Finding>, Error> {
    let named = matches!(settings.device, Device::Usb | Device::Port(_));
    let mut findings = Vec::new();
    for usb in discovery::attached() {
        let its_port = matches!(&settings.device, Device::Port(path) if usb.has_port(path));
        if matches!(settings.device, Device::Port(_)) && !its_port {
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
    if let Device::Port(path) = &settings.device {
        findings.push(Finding::of_access("port", path));
    } else if findings.is_empty() {
        let absent = Finding::new("board", "absent", discovery::none_attached(None));
        findings.push(absent.grave_only_if(named));
    }

    if named && findings.iter().all(|finding| !finding.grave) {
        findings.push(match settings.connect(&settings.design_to_reach(&[])?) {
            Ok(chip) => {
                let (board, build_id) = (&chip.identity().board, chip.identity().build_id);
                Finding::new("link", "ok", format!("{board} answers, with build ID {build_id}"))
            }
            Err(error) => Finding::new("link", "failed", error),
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
