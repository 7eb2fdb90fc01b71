//! Move notation, for every puzzle.
