//! The lights engine's messages.
