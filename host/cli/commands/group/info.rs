//! `permafrost group info`.

use anyhow::Result;
use itertools::Itertools;
use permafrost_puzzles::group::{Info, OrbitInfo};
use serde_json::{Value, json};

use super::{PUZZLE_HELP, cycles, failure, load, on_cpu, study, text};
use crate::cli::options::Options;
use crate::cli::output::Output;

/// Show a puzzle's order, orbits, orientations and invariants
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost group info 4x4x4
  permafrost group info 5x5n3
  permafrost group info pyraminx.tws --json")]
pub struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let group = study(load(&args.puzzle)?, options)?;
    let (name, info) = (group.puzzle().name(), group.info().map_err(failure)?);
    let record = json!({
        "name": name,
        "order": info.states.to_string(),
        "labelled_order": info.labelled_states.to_string(),
        "orbits": info.orbits.iter().map(orbit_record).collect_vec(),
        "invariants": info.invariants,
        "three_cycles": cycles::record(&info.three_cycles),
    });
    output.result(&on_cpu(record), text(lines(name, &info)))
}

fn orbit_record(orbit: &OrbitInfo) -> Value {
    json!({
        "name": orbit.name,
        "pieces": orbit.pieces,
        "distinct": orbit.distinct,
        "orientations": orbit.orientations,
        "shortest_three_cycle": orbit.shortest_three_cycle,
    })
}

fn lines(name: &str, info: &Info) -> Vec<String> {
    let mut lines = vec![format!("{name}: {} states", info.states)];
    if info.labelled_states != info.states {
        lines.push(format!("{} if no two pieces were alike", info.labelled_states));
    }
    lines.push("\nOrbits:".into());
    // A big cube has thousands, nearly all alike.
    for (description, alike) in &info.orbits.iter().chunk_by(|orbit| describe(orbit)) {
        let names = alike.map(|orbit| &orbit.name).collect_vec();
        lines.push(match names[..] {
            [first, _, .., last] => format!("  {first} to {last}: {description}"),
            _ => format!("  {}: {description}", names.iter().join(", ")),
        });
    }
    lines.push(format!("\nInvariants:{}", if info.invariants.is_empty() { " none" } else { "" }));
    lines.extend(info.invariants.iter().map(|law| format!("  {law}")));
    if info.three_cycles.max > 0 {
        let counts = cycles::describe(&info.three_cycles);
        lines
            .push(format!("\nWith parities fixed and no two pieces alike, sorting takes {counts}"));
    }
    lines
}

fn describe(orbit: &OrbitInfo) -> String {
    let parts = [
        Some(format!("{} piece{}", orbit.pieces, if orbit.pieces == 1 { "" } else { "s" })),
        (orbit.distinct < orbit.pieces).then(|| format!("{} distinct", orbit.distinct)),
        (orbit.orientations > 1).then(|| format!("{} orientations", orbit.orientations)),
        Some(match orbit.shortest_three_cycle {
            Some(length) => format!("a pure 3-cycle of length {length}"),
            None => "solved by stabiliser chain".into(),
        }),
    ];
    parts.into_iter().flatten().join(", ")
}
