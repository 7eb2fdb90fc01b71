//! The mathematics behind Permafrost: states, notation, tables and CPU solvers. No hardware.
//!
//! This crate is a part of `permafrost`. Only what that crate re-exports is a stable API.

pub mod arrange;
pub mod colours;
pub mod cube2;
pub mod cube3;
pub mod group;
pub mod lights;
pub mod line;
pub mod message;
pub mod model;
pub mod notation;
pub mod robot;
pub mod search;
pub mod snake;
pub mod solve;
mod stage;
pub mod watch;
