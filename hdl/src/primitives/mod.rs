//! Flip-flops, counters, memories and iCE40 cells: the only blocks with hand-written Verilog.

mod activity;
mod bus;
mod constant;
mod counter;
mod memory;
mod pad;
mod pll;
mod reg;
mod rgb;
mod slice;
mod small_rom;
mod spram;

pub use activity::{count_changes, store};
pub use bus::{Bus, BusRam, BusReg, generated};
pub use constant::{Const, Lookup, constant, constants, lookup};
pub use counter::{Counter, counter_mask};
pub use memory::{Ram, Rom};
pub use pad::TristatePad;
pub use pll::Pll;
pub use reg::Reg;
pub use rgb::LedDriver;
pub use slice::Slice;
pub use small_rom::SmallRom;
pub use spram::Spram;
