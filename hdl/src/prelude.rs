//! What every gateware module imports.

pub use permafrost_puzzles::search::chip::Word;
pub use rust_hdl::prelude::*;

pub(crate) use crate::engine::engine;
pub use crate::engine::{Engine, EnginePort};
pub use crate::primitives::{
    Bus, BusRam, BusReg, Const, Counter, Lookup, Ram, Reg, Rom, Slice, SmallRom, constant,
    constants, counter_mask, generated, lookup,
};
pub use crate::protocol::Status;
