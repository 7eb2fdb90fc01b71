//! What became of one check.

use serde::Serialize;
use serde_json::Value;

/// The verdict of a self-test, a testbench, a proof, a [`MachineCheck`](super::MachineCheck) or one
/// of [`doctor`](super::doctor)'s checks. It serializes with its details.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The check.
    pub name: &'static str,
    /// Whether it passed.
    pub passed: bool,
    /// What was seen, in one line or several.
    pub account: String,
    /// An object of what only this kind of check has, as its command's `--json` gives it.
    #[serde(flatten)]
    pub details: Value,
}
