//! The 1D Rubik, `arrange` and the snake, through the binary.

mod arrange;
mod files;
#[cfg(feature = "tool-tests")]
mod losses;
mod register;
mod snake;
mod solve;
#[path = "../support/mod.rs"]
mod support;

/// A command line without quotes, as its arguments.
fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}
