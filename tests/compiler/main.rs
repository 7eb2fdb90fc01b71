//! Puzzles that are compiled from their definitions.

#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
#[path = "../boards/served.rs"]
#[allow(dead_code)]
mod served;

mod cache;
mod commands;
mod random;
#[cfg(feature = "tool-tests")]
mod tools;

/// Identical pieces, a twist that is ignored, and a place where one piece may not rest.
const SAMPLE: &str = "sim/src/testbench/sample.tws";

/// A command line with no spaces within its arguments.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}
