//! The snake engine's requests.
