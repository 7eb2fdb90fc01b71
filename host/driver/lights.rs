//! The lights engine's requests.
