//! What every `group` command prints.

use anyhow::Result;
use serde_json::Value;

use crate::cli::output::{Output, printable};

/// A result as JSON, and as lines that may hold names from a user's file.
pub type Report = (Value, Vec<String>);

pub fn print((mut record, lines): Report, output: &mut Output) -> Result<()> {
    record["device"] = "cpu".into();
    output.result(&record, printable(&lines.join("\n")))
}
