//! Gateware for lights.

use crate::board::Board;
use crate::engine::Engine;

pub(crate) fn engine(_board: &Board) -> Option<Box<dyn Engine>> {
    None
}
