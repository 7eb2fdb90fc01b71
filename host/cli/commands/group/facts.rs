//! The results of `group info`, `analyze` and `commutators`.

use anyhow::Result;
use itertools::Itertools;
use permafrost::group::{Cycle, Group, Step};
use serde_json::{Map, Value, json};

use super::report::{self, Report};
use crate::cli::output::joined;

pub fn info(group: &Group) -> Result<Report> {
    let (name, states, labelled) = (group.name(), group.states()?, group.labelled_states()?);
    let (orbits, invariants, counts) = (group.orbits(), group.invariants(), group.three_cycles());
    let mut lines = vec![format!("{name}: {states} states")];
    if labelled != states {
        lines.push(format!("{labelled} if no two pieces were alike"));
    }
    lines.push("\nOrbits:".into());
    // A big cube has thousands, nearly all alike.
    for (description, alike) in &orbits.iter().chunk_by(|orbit| orbit.to_string()) {
        let names = alike.map(|orbit| &orbit.name).collect_vec();
        lines.push(match names[..] {
            [first, _, .., last] => format!("  {first} to {last}: {description}"),
            _ => format!("  {}: {description}", names.iter().join(", ")),
        });
    }
    lines.push(format!("\nInvariants:{}", if invariants.is_empty() { " none" } else { "" }));
    lines.extend(invariants.iter().map(|law| format!("  {law}")));
    if counts.max > 0 {
        lines
            .push(format!("\nWith parities fixed and no two pieces alike, sorting takes {counts}"));
    }
    let record = json!({
        "name": name,
        "order": states.to_string(),
        "labelled_order": labelled.to_string(),
        "orbits": orbits,
        "invariants": invariants,
        "three_cycles": counts,
    });
    Ok((record, lines))
}

pub fn analysis(order: String, cycles: &[Cycle]) -> Report {
    let (mut lines, mut parity) = (vec![format!("order {order}")], Map::new());
    for cycles in cycles.chunk_by(|a, b| a.orbit == b.orbit) {
        let swaps: usize = cycles.iter().map(|cycle| cycle.slots.len() - 1).sum();
        let (orbit, word) = (cycles[0].orbit.clone(), ["even", "odd"][swaps % 2]);
        lines.push(format!("{orbit}, {word}:"));
        lines.extend(cycles.iter().map(|cycle| format!("  {cycle}")));
        parity.insert(orbit, word.into());
    }
    let order = order.parse::<u64>().map_or(order.into(), Value::from);
    (json!({"order": order, "cycles": cycles, "parity": parity}), lines)
}

pub fn commutators(found: &[(String, Vec<Step>)]) -> Report {
    let (mut records, mut lines) = (Vec::new(), Vec::new());
    for (orbit, steps) in found {
        records.extend(steps.iter().map(|step| joined(json!({"orbit": orbit}), step)));
        lines.push(format!("{orbit}:"));
        lines.extend(report::steps(steps).map(|line| format!("  {line}")));
    }
    if found.is_empty() {
        lines.push("no orbit has pure 3-cycles, so a stabiliser chain does it all".into());
    }
    (json!({"commutators": records}), lines)
}
