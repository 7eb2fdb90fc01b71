//! The line engine's messages.
