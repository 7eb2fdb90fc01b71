//! Solving a file of puzzles.
