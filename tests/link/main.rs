//! The driver and the gateware together, over a simulated wire that misbehaves.

mod earlier;
mod faults;
mod recovery;
#[cfg(feature = "tool-tests")]
mod table;
mod throughput;
#[cfg(feature = "tool-tests")]
mod two_phase;
mod upload;
mod wire;
