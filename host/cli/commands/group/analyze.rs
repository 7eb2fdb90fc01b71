//! `permafrost group analyze`.

use anyhow::Result;
use itertools::Itertools;
use permafrost_puzzles::group::{Analysis, Cycle};
use serde_json::{Map, Value, json};

use super::{PUZZLE_HELP, failure, load, on_cpu, text};
use crate::cli::output::Output;

/// Show what a sequence does: its cycles, twists, parity and order
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost group analyze 3x3x3 \"[R, U]\"
  permafrost group analyze 4x4n2 \"[M0,0,1, M1,1,1]\"")]
pub struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,

    /// The moves, perhaps in bracket notation
    alg: String,
}

pub fn run(args: Args, output: &mut Output) -> Result<()> {
    let Analysis { order, cycles, parities, .. } =
        load(&args.puzzle)?.analyze(&args.alg).map_err(failure)?;
    let mut lines = vec![format!("order {order}")];
    let mut parity = Map::new();
    let by_orbit = cycles.chunk_by(|a, b| a.orbit == b.orbit);
    for ((orbit, is_odd), cycles) in parities.into_iter().zip(by_orbit) {
        let word = if is_odd { "odd" } else { "even" };
        lines.push(format!("{orbit}, {word}:"));
        lines.extend(cycles.iter().map(describe));
        parity.insert(orbit, word.into());
    }
    let record = json!({
        "order": u64::try_from(&order).map_or_else(|_| order.to_string().into(), Value::from),
        "cycles": cycles.iter().map(cycle_record).collect_vec(),
        "parity": parity,
    });
    output.result(&on_cpu(record), text(lines))
}

fn cycle_record(cycle: &Cycle) -> Value {
    json!({"orbit": cycle.orbit, "pieces": cycle.slots, "twist": cycle.twist})
}

fn describe(cycle: &Cycle) -> String {
    let slots = cycle.slots.join(" -> ");
    match cycle.twist {
        0 => format!("  {slots}"),
        twist => format!("  {slots}, twisted {twist}/{} of a turn", cycle.orientations),
    }
}
