//! Simulated boards, testbenches and proofs for Permafrost's gateware.
