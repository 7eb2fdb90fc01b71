//! The 1D Rubik.
