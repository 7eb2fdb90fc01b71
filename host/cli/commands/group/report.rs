//! What every `group` command prints.

use anyhow::Result;
use permafrost::group::Step;
use serde_json::Value;

use crate::cli::output::{Output, printable};

/// A result as JSON, and as lines that may hold names from a user's file.
pub type Report = (Value, Vec<String>);

pub fn print((mut record, lines): Report, output: &mut Output) -> Result<()> {
    record["device"] = "cpu".into();
    output.result(&record, printable(&lines.join("\n")))
}

/// A line for each step, in columns.
pub fn steps(steps: &[Step]) -> impl Iterator<Item = String> {
    const WIDEST: usize = 44;
    let width = steps.iter().map(|step| step.alg.chars().count()).max().unwrap_or(0).min(WIDEST);
    steps.iter().map(move |step| format!("{:width$}  // {}", step.alg, step.effect))
}
