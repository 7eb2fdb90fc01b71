//! The snake engine's messages.
