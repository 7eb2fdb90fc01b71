//! Testbenches for line.

use super::Testbench;

pub const BENCHES: &[Testbench] = &[];
