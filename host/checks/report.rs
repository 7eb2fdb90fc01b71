//! What a bug report needs, as one text.

use std::{env, fs};

use itertools::Itertools;
use permafrost_hdl::board::BOARDS;
use permafrost_sim::cache;

use super::{Outcome, doctor_row};
use crate::{Device, Error, Settings, discovery};

/// The end of a programmer's log says how it went.
const LOG_LINES: usize = 60;

/// The `findings` of [`doctor`](super::doctor), with this release, the system, the settings, what
/// is on USB, the board, what a named device says of itself, and the last programmer's log.
pub fn report(settings: &Settings, findings: &[Outcome]) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut system = format!("permafrost {version} on {} {}", env::consts::OS, env::consts::ARCH);
    system.extend(fs::read_to_string("/proc/version").map(|kernel| format!("\n{}", kernel.trim())));
    let variables =
        env::vars_os().map(|(name, value)| format!("{}={}", name.display(), value.display()));
    let board = settings.board.unwrap_or(&BOARDS[0]);
    let sections = [
        ("System", system),
        ("Settings", variables.filter(|line| line.starts_with("PERMAFROST_")).sorted().join("\n")),
        ("Checks", findings.iter().map(doctor_row).join("\n")),
        ("USB", discovery::attached().iter().join("\n")),
        ("Chip", chip(settings).unwrap_or_else(|error| error.to_string())),
        ("Pins", board.pins().iter().join("\n")),
        ("Board file", board.text.trim_end().into()),
        ("Last programmer's log", last_log().unwrap_or_default()),
    ];
    let section = |(title, text): &(&str, String)| {
        format!("== {title}\n{}\n", if text.is_empty() { "none" } else { text })
    };
    sections.iter().map(section).join("\n")
}

fn chip(settings: &Settings) -> Result<String, Error> {
    if !matches!(settings.device, Device::Usb | Device::Port(_)) {
        return Ok("no board was named as the device, so none was called".into());
    }
    let mut chip = settings.connect_to(&[])?;
    let (counters, tables) = (chip.counters()?, chip.table_source()?);
    let identity = chip.identity();
    Ok(format!("build ID {}\n{identity:?}\n{counters:?}\ntables: {tables}", identity.build_id))
}

fn last_log() -> Option<String> {
    let runs = fs::read_dir(cache::shelf("flash").ok()?).ok()?.flatten();
    let files = runs.flat_map(|run| fs::read_dir(run.path())).flatten().flatten();
    let logs = files.filter(|file| file.path().extension().is_some_and(|kind| kind == "log"));
    let path = logs.max_by_key(|log| log.metadata().and_then(|file| file.modified()).ok())?.path();
    let text = String::from_utf8_lossy(&fs::read(&path).ok()?).replace('\r', "\n");
    Some(format!("{}\n{}", path.display(), text.lines().tail(LOG_LINES).join("\n")))
}
