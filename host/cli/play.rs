//! The terminal view of the `play` commands.
