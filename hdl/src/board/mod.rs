//! The boards. Each is one file: those in `hdl/boards` are built in, and a user may give another.

mod baud;
mod bridge;
mod clock;
mod file;
mod model;
mod package;
mod pcf;
mod pll;
#[cfg(test)]
mod tests;
mod wiring;

use std::sync::LazyLock;

pub use baud::{USUAL_BAUD, clocks_per_bit};
pub use bridge::Bridge;
pub use model::{Board, FlashPins, Wired};
pub use package::Fpga;
pub use pll::{PllInput, PllSettings};

/// The built-in boards; the first is the default.
pub static BOARDS: LazyLock<[Board; 7]> = LazyLock::new(|| {
    [
        include_str!("../../boards/icebreaker.toml"),
        include_str!("../../boards/icestick.toml"),
        include_str!("../../boards/hx8k.toml"),
        include_str!("../../boards/upduino.toml"),
        include_str!("../../boards/icesugar.toml"),
        include_str!("../../boards/alchitry-cu.toml"),
        include_str!("../../boards/go-board.toml"),
    ]
    .map(|text| Board::parse(text, |_| Err(String::new())).expect("the built-in boards are valid"))
});

impl Board {
    /// The built-in board with this name.
    pub fn named(name: &str) -> Option<&'static Board> {
        BOARDS.iter().find(|board| board.name == name)
    }
}
