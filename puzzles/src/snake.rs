//! The snake puzzle.
