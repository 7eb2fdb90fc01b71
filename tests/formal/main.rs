//! `permafrost testbench` and `permafrost formal`, and the examples of using the cube machine.

mod examples;
mod prove;
mod solve;
#[path = "../support/mod.rs"]
mod support;
mod testbench;
mod waves;
