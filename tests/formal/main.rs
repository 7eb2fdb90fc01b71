//! `permafrost testbench`, `formal` and `check`, and the examples of using the cube machine.

mod check;
mod examples;
mod prove;
mod solve;
#[path = "../support/mod.rs"]
mod support;
mod testbench;
mod waves;
