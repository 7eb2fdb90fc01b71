//! The built-in boards, each in the format of `docs/reference/board-files.md`.
//!
//! A package can hold only files from its own folder, so this folder is a crate.

/// The text of each board's file. The first is the default board.
pub const BOARD_FILES: &[&str] = &[
    include_str!("icebreaker.toml"),
    include_str!("icestick.toml"),
    include_str!("hx8k.toml"),
    include_str!("upduino.toml"),
    include_str!("icesugar.toml"),
    include_str!("alchitry-cu.toml"),
    include_str!("go-board.toml"),
    include_str!("tinyfpga-bx.toml"),
    include_str!("pico-ice.toml"),
];
