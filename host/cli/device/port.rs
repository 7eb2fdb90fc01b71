//! Finding a real board's port, and connecting to it.

use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;
use permafrost::{Chip, Error, SerialPort};
use permafrost_hdl::board::Bridge;

use crate::cli::{failure::bad_input, options::Options};
use crate::toolchain::usb::{self, Attached};

/// Connects to the board on `path`. If that fails for a wrong baud rate, names the right one.
pub fn connect(path: &str, baud: u32) -> Result<Chip> {
    Chip::open(path, baud).map_err(|error| {
        let built_for = match error {
            Error::Silent | Error::Garbled => SerialPort::open(path, baud).ok(),
            _ => None,
        };
        match built_for.and_then(SerialPort::find_baud) {
            Some(actual) if actual != baud => anyhow!(
                "the board on {path} runs at {actual} baud, not {baud}; pass --baud {actual}"
            ),
            _ => error.into(),
        }
    })
}

/// The port of the one attached board, for `--device usb`.
pub fn find(options: &Options) -> Result<String> {
    let bridge = (options.board.is_some()).then(|| options.board_or_default().bridge);
    let found = only(candidates(bridge), "--device PORT")?;
    let board = found.with_context(|| none_attached(bridge))?;
    match &board.port {
        Some(port) => Ok(port.clone()),
        None => bail!("{}", without_port(&board)),
    }
}

/// The attached bridges, or those of one kind.
pub fn candidates(bridge: Option<Bridge>) -> Vec<Attached> {
    let mut attached = usb::attached();
    attached.retain(|usb| bridge.is_none_or(|bridge| usb.bridge == bridge));
    attached
}

/// The only candidate, if any. Among several, the user has to choose with `option`.
pub fn only(mut candidates: Vec<Attached>, option: &str) -> Result<Option<Attached>> {
    if candidates.len() > 1 {
        return Err(bad_input(format!(
            "several boards are attached; choose one with {option}:\n  {}",
            candidates.iter().join("\n  ")
        )));
    }
    Ok(candidates.pop())
}

pub fn none_attached(bridge: Option<Bridge>) -> String {
    let kind = bridge.map_or(String::new(), |bridge| {
        let (vendor, product) = bridge.usb_id();
        format!(" with an {} ({vendor:04x}:{product:04x})", bridge.name())
    });
    format!("no board{kind} is attached; plug one in, with a cable that carries data")
}

pub fn without_port(board: &Attached) -> String {
    format!(
        "the board at USB {} has no serial port; unplug it and plug it in again, and if that \
         does not help, check that brltty has not claimed it",
        board.location
    )
}
