//! Finding a real board, its port and its baud rate.
//!
//! ```no_run
//! use permafrost::discovery;
//!
//! for bridge in discovery::attached() {
//!     println!("{bridge} could be {:?}", bridge.boards());
//! }
//! let chip = discovery::connect(&discovery::find_port(None)?, 3_000_000, &Default::default())?;
//! # Ok::<(), permafrost::Error>(())
//! ```

#[cfg(feature = "toolchain")]
pub(crate) mod access;
mod usb;

use itertools::Itertools;
use permafrost_hdl::board::{Board, Bridge};

pub use usb::{Attached, attached};

use crate::{Chip, Error, Message, SerialPort, Watch};

/// Connects to the board on `path`. If that fails for a wrong baud rate, the error names the right one.
pub fn connect(path: &str, baud: u32, watch: &Watch) -> Result<Chip, Error> {
    Chip::connect_watched(SerialPort::open(path, baud)?, watch).map_err(|error| {
        let unheard = matches!(error, Error::Silent | Error::Garbled);
        match unheard.then(|| SerialPort::open(path, baud).ok()?.find_baud()).flatten() {
            Some(actual) if actual != baud => {
                let cause = format!("the board on {path} runs at {actual} baud, not {baud}");
                Error::Tool(Message::from(cause).remedy("baud", actual))
            }
            _ => error,
        }
    })
}

/// The port of the one attached board, or of the one that could be `board`. It never guesses.
pub fn find_port(board: Option<&Board>) -> Result<String, Error> {
    let bridge = board.map(|board| board.bridge);
    let found = only(candidates(bridge))?.ok_or_else(|| none_attached(bridge))?;
    found.port.clone().ok_or_else(|| without_port(&found))
}

/// The attached bridges, or those of one kind.
pub(crate) fn candidates(bridge: Option<Bridge>) -> Vec<Attached> {
    attached().into_iter().filter(|usb| bridge.is_none_or(|bridge| usb.bridge == bridge)).collect()
}

/// The only candidate, if there is any.
pub(crate) fn only(mut candidates: Vec<Attached>) -> Result<Option<Attached>, Error> {
    match candidates.len() {
        0 | 1 => Ok(candidates.pop()),
        _ => Err(choose_among("several boards are attached", &candidates)),
    }
}

pub(crate) fn choose_among(cause: &str, candidates: &[Attached]) -> Error {
    let text = format!("{cause}:\n  {}\nchoose one", candidates.iter().join("\n  "));
    Error::BadInput(Message::from(text).remedy("device", "PORT"))
}

#[doc(hidden)]
pub fn none_attached(bridge: Option<Bridge>) -> Error {
    let kind = bridge.map_or(String::new(), |bridge| {
        let (vendor, product) = bridge.usb_id();
        format!(" with an {} ({vendor:04x}:{product:04x})", bridge.name())
    });
    Error::tool(format!("no board{kind} is attached; plug one in, with a cable that carries data"))
}

pub(crate) fn without_port(board: &Attached) -> Error {
    Error::tool(format!(
        "the board at USB {} has no serial port; unplug it and plug it in again, and if that \
         does not help, check that brltty has not claimed it",
        board.location
    ))
}
