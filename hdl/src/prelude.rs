//! What every gateware module imports.

pub use rust_hdl::prelude::*;

pub use crate::engine::{Engine, EnginePort};
pub use crate::primitives::{Const, Counter, SmallRom, counter_mask, Lookup, Ram, Reg, Rom, Slice, constant, constants, lookup};
pub use crate::protocol::Status;
