//! Any permutation puzzle, by group theory.
