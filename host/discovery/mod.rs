//! Finding a real board, its port and its baud rate.
//!
//! ```no_run
//! use permafrost::discovery;
//!
//! for bridge in discovery::attached() {
//!     println!("{bridge} could be {:?}", bridge.boards());
//! }
//! let chip = discovery::connect(&discovery::find_port()?, 3_000_000, &Default::default())?;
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

/// The port of the one attached board. It never guesses.
pub fn find_port() -> Result<String, Error> {
    find_port_of(None)
}

/// The same, among those that could be `board`.
pub(crate) fn find_port_of(board: Option<&Board>) -> Result<String, Error> {
    let bridge = board.and_then(Board::uart_bridge);
    if let Some(board) = board.filter(|board| board.bridge.is_some() && bridge.is_none()) {
        let cause = format!("the UART of {} is not on its bridge", board.name);
        return Err(Error::BadInput(Message::from(cause).remedy("device", "PORT")));
    }
    let found =
        only(candidates(bridge), ("device", "PORT"))?.ok_or_else(|| none_attached(bridge))?;
    found.port.clone().ok_or_else(|| without_port(&found))
}

/// The attached bridges, or those of one kind.
pub(crate) fn candidates(bridge: Option<Bridge>) -> Vec<Attached> {
    attached().into_iter().filter(|usb| bridge.is_none_or(|bridge| usb.bridge == bridge)).collect()
}

/// The setting that chooses among several boards, and what it takes.
type Choice = (&'static str, &'static str);

/// The only candidate, if there is any.
pub(crate) fn only(
    mut candidates: Vec<Attached>,
    choice: Choice,
) -> Result<Option<Attached>, Error> {
    match candidates.len() {
        0 | 1 => Ok(candidates.pop()),
        _ => Err(choose_among("several boards are attached", &candidates, choice)),
    }
}

pub(crate) fn choose_among(
    cause: &str,
    candidates: &[Attached],
    (setting, value): Choice,
) -> Error {
    let text = format!("{cause}:\n  {}\nchoose one", candidates.iter().join("\n  "));
    Error::BadInput(Message::from(text).remedy(setting, value))
}

pub(crate) fn none_attached(bridge: Option<Bridge>) -> Error {
    let kind = bridge.map_or(String::new(), |bridge| {
        let (vendor, product) = bridge.usb_id();
        format!(" with an {} ({vendor:04x}:{product:04x})", bridge.name())
    });
    Error::tool(format!("no board{kind} is attached; plug one in, with a cable that carries data"))
}

pub(crate) fn without_port(board: &Attached) -> Error {
    let rival = match cfg!(target_os = "linux") {
        true => "brltty has not claimed it",
        false => "the UART's interface has the system's serial driver",
    };
    Error::tool(format!(
        "the board at USB {} has no serial port; unplug it and plug it in again, and if that \
         does not help, check that {rival}",
        board.location
    ))
}
