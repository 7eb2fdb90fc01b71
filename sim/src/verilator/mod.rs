//! Verilog compiled by Verilator into a shared library, and loaded into this process.

mod compile;
mod model;

pub use compile::Source;
pub use model::Model;
