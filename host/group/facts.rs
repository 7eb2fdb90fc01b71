//! What group theory says of a puzzle or a sequence, as JSON and as text.

use itertools::Itertools;
use permafrost_puzzles::group::{Analysis, Commutator, Info, Step};
use serde_json::{Map, Value, json};

use crate::Facts;

pub fn info(name: &str, info: &Info) -> Facts {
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
    let json = json!({
        "name": name,
        "order": info.states.to_string(),
        "labelled_order": info.labelled_states.to_string(),
        "orbits": info.orbits,
        "invariants": info.invariants,
        "three_cycles": info.three_cycles,
    });
    Facts { json, lines }
}

pub fn analysis(Analysis { order, cycles, parities, .. }: Analysis) -> Facts {
    let (mut lines, mut parity) = (vec![format!("order {order}")], Map::new());
    let by_orbit = cycles.chunk_by(|a, b| a.orbit == b.orbit);
    for ((orbit, is_odd), cycles) in parities.into_iter().zip(by_orbit) {
        let word = if is_odd { "odd" } else { "even" };
        lines.push(format!("{orbit}, {word}:"));
        lines.extend(cycles.iter().map(|cycle| format!("  {cycle}")));
        parity.insert(orbit, word.into());
    }
    let order = u64::try_from(&order).map_or_else(|_| order.to_string().into(), Value::from);
    Facts { json: json!({"order": order, "cycles": cycles, "parity": parity}), lines }
}

pub fn commutators(found: &[Commutator]) -> Facts {
    let mut lines = Vec::new();
    for of_orbit in found.chunk_by(|a, b| a.orbit == b.orbit) {
        lines.push(format!("{}:", of_orbit[0].orbit));
        let steps = step_lines(of_orbit.iter().map(|commutator| &commutator.step));
        lines.extend(steps.map(|line| format!("  {line}")));
    }
    if found.is_empty() {
        lines.push("no orbit has pure 3-cycles, so a stabiliser chain does it all".into());
    }
    Facts { json: json!({"commutators": found}), lines }
}

/// A line for each step, in columns.
pub fn step_lines<'a>(
    steps: impl Iterator<Item = &'a Step> + Clone,
) -> impl Iterator<Item = String> {
    const WIDEST: usize = 44;
    let width = steps.clone().map(|step| step.alg.chars().count()).max().unwrap_or(0).min(WIDEST);
    steps.map(move |step| format!("{:width$}  // {}", step.alg, step.effect))
}
