//! Findings that are for reading, not for computing with.

use serde_json::Value;

/// What a study or a measurement has found, for a program and for people.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Facts {
    /// The fields that the matching command prints with `--json`.
    pub json: Value,
    /// The same as lines of text. They may hold names from a user's file.
    pub lines: Vec<String>,
}
