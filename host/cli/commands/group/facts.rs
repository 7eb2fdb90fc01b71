//! The results of `group info`, `analyze` and `commutators`.

use anyhow::Result;
use itertools::Itertools;
use permafrost::group::{Analysis, Commutator, Group};
use serde_json::{Map, Value, json};

use super::report::{self, Report};

pub fn info(group: &Group) -> Result<Report> {
    let (name, info) = (group.name(), group.info()?);
    let mut lines = vec![format!("{name}: {} states", info.states)];
    if info.labelled_states != info.states {
        lines.push(format!("{} if no two pieces were alike", info.labelled_states));
    }
    lines.push("\nOrbits:".into());
    // A big cube has thousands, nearly all alike.
    for (description, alike) in &info.orbits.iter().chunk_by(|orbit| orbit.to_string()) {
        let names = alike.map(|orbit| &orbit.name).collect_vec();
        lines.push(match names[..] {
            [first, _, .., last] => format!("  {first} to {last}: {description}"),
            _ => format!("  {}: {description}", names.iter().join(", ")),
        });
    }
    lines.push(format!("\nInvariants:{}", if info.invariants.is_empty() { " none" } else { "" }));
    lines.extend(info.invariants.iter().map(|law| format!("  {law}")));
    if info.three_cycles.max > 0 {
        let counts = &info.three_cycles;
        lines
            .push(format!("\nWith parities fixed and no two pieces alike, sorting takes {counts}"));
    }
    let record = json!({
        "name": name,
        "order": info.states.to_string(),
        "labelled_order": info.labelled_states.to_string(),
        "orbits": info.orbits,
        "invariants": info.invariants,
        "three_cycles": info.three_cycles,
    });
    Ok((record, lines))
}

pub fn analysis(Analysis { order, cycles, parities, .. }: Analysis) -> Report {
    let (mut lines, mut parity) = (vec![format!("order {order}")], Map::new());
    let by_orbit = cycles.chunk_by(|a, b| a.orbit == b.orbit);
    for ((orbit, is_odd), cycles) in parities.into_iter().zip(by_orbit) {
        let word = if is_odd { "odd" } else { "even" };
        lines.push(format!("{orbit}, {word}:"));
        lines.extend(cycles.iter().map(|cycle| format!("  {cycle}")));
        parity.insert(orbit, word.into());
    }
    let order = u64::try_from(&order).map_or_else(|_| order.to_string().into(), Value::from);
    (json!({"order": order, "cycles": cycles, "parity": parity}), lines)
}

pub fn commutators(found: &[Commutator]) -> Report {
    let mut lines = Vec::new();
    for of_orbit in found.chunk_by(|a, b| a.orbit == b.orbit) {
        lines.push(format!("{}:", of_orbit[0].orbit));
        let steps = report::steps(of_orbit.iter().map(|commutator| &commutator.step));
        lines.extend(steps.map(|line| format!("  {line}")));
    }
    if found.is_empty() {
        lines.push("no orbit has pure 3-cycles, so a stabiliser chain does it all".into());
    }
    (json!({"commutators": found}), lines)
}
