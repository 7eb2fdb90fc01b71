//! Testbenches for lights.

use super::Testbench;

pub const BENCHES: &[Testbench] = &[];
