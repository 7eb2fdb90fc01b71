//! Testbenches for cube.

use super::Testbench;

pub const BENCHES: &[Testbench] = &[];
