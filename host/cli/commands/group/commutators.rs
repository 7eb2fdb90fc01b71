//! `permafrost group commutators`.

use anyhow::Result;
use serde_json::json;

use super::{PUZZLE_HELP, load, on_cpu, step_lines, step_record, study, text};
use crate::cli::options::Options;
use crate::cli::output::Output;

/// List the short pure 3-cycles and twists that are discovered from a puzzle's moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost group commutators 3x3x3
  permafrost group commutators 6x6n4 --count 20")]
pub struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,

    /// How many of each sort for each orbit
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let found = study(load(&args.puzzle)?, options)?.commutators(args.count as usize);
    let (mut records, mut lines) = (Vec::new(), Vec::new());
    for of_orbit in found.chunk_by(|a, b| a.orbit == b.orbit) {
        let orbit = &of_orbit[0].orbit;
        let steps = of_orbit.iter().map(|commutator| &commutator.step);
        lines.push(format!("{orbit}:"));
        lines.extend(step_lines(steps.clone()).map(|line| format!("  {line}")));
        for mut record in steps.map(step_record) {
            record["orbit"] = orbit.as_str().into();
            records.push(record);
        }
    }
    if found.is_empty() {
        lines.push(
            "no orbit has pure 3-cycles to solve with, so a stabiliser chain does it all".into(),
        );
    }
    output.result(&on_cpu(json!({"commutators": records})), text(lines))
}
