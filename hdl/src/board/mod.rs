//! The boards. Each is one file: those in `constraints/` are built in, and a user may give another.

mod baud;
mod bridge;
mod clock;
mod file;
mod flash;
mod model;
mod package;
mod pcf;
mod pins;
mod pll;
mod programmer;
#[cfg(test)]
mod tests;
mod wiring;

use std::sync::LazyLock;

use permafrost_constraints::BOARD_FILES;

pub use baud::{USUAL_BAUD, clocks_per_bit};
pub use bridge::Bridge;
pub use model::{Board, FlashPins, Wired};
pub use package::Fpga;
pub use pins::PinUse;
pub use pll::{PllInput, PllSettings};
pub use programmer::OwnProgrammer;

/// The built-in boards; the first is the default.
pub static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let boards = BOARD_FILES.iter().map(|text| Board::parse(text, |_| Err(String::new())));
    boards.collect::<Result<_, _>>().expect("the built-in boards are valid")
});

impl Board {
    /// The built-in board with this name.
    pub fn named(name: &str) -> Option<&'static Board> {
        BOARDS.iter().find(|board| board.name == name)
    }
}
