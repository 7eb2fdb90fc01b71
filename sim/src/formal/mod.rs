//! Proofs, and solving by model checking.
