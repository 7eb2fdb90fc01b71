//! IDA*, for chips without SPRAM.

use super::search::SearchPort;
use crate::board::Board;
use crate::engine::Engine;

pub fn search(_board: &Board) -> Option<Box<dyn Engine<SearchPort>>> {
    None
}
