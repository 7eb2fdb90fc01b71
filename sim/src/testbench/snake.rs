//! Testbenches for snake.

use super::Testbench;

pub const BENCHES: &[Testbench] = &[];
