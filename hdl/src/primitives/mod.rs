//! Flip-flops, memories and iCE40 cells: the only Verilog here that rust-hdl does not write.

mod constant;
mod memory;
mod pll;
mod reg;
mod spram;

pub use constant::{Const, Lookup, constant, constants, lookup};
pub use memory::{Ram, Rom};
pub use pll::Pll;
pub use reg::Reg;
pub use spram::Spram;
