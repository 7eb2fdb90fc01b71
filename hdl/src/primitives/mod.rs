//! Flip-flops, memories and iCE40 cells: the only Verilog here that rust-hdl does not write.

mod activity;
mod constant;
mod memory;
mod pll;
mod reg;
mod slice;
mod spram;

pub use activity::changes_state;
pub use constant::{Const, Lookup, constant, constants, lookup};
pub use memory::{Ram, Rom};
pub use pll::Pll;
pub use reg::Reg;
pub use slice::Slice;
pub use spram::Spram;
