//! Simulating a packed image.
