//! Gateware for the cube.

mod ida;
mod search;

use crate::board::Board;
use crate::engine::Engine;

pub(crate) fn engine(_board: &Board, _spram: &[u16]) -> Option<Box<dyn Engine>> {
    None
}
