//! What became of one check.

use serde::Serialize;
use serde_json::Value;

/// The verdict of a self-test, a testbench or a proof. It serializes with further details.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The check.
    pub name: &'static str,
    /// Whether it passed.
    pub passed: bool,
    /// What was seen, in one line or several.
    pub account: String,
    #[serde(flatten)]
    pub(super) details: Value,
}
