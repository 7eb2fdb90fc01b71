//! The line engine's requests.
