//! What every gateware module imports.

pub use rust_hdl::prelude::*;

pub(crate) use crate::engine::engine;
pub use crate::engine::{Engine, EnginePort};
pub use crate::primitives::{
    Const, Counter, Lookup, Ram, Reg, Rom, Slice, SmallRom, constant, constants, counter_mask,
    lookup,
};
pub use crate::protocol::Status;
