//! What the check of one Verilog file found, in words and as JSON.

use std::path::Path;

use itertools::Itertools;
use permafrost_sim::formal::equivalence::{
    Comparison, Counterexample, Equivalence, FaultKind, Outputs,
};
use serde_json::json;

use super::Outcome;
use crate::input::counted;

pub fn outcome(comparison: Comparison, waveform: Option<&Path>) -> Outcome {
    let Comparison { module, ports, undriven, equivalence } = comparison;
    let scope = match ports.contains(&"load_i") {
        true => String::new(),
        false => format!(", on {} alone", ports.join(", ")),
    };
    let (passed, account, mut details) = match equivalence {
        Equivalence::Proved => {
            let account = format!("proved: `{module}` is right for all time{scope}");
            (true, account, json!({"proved": true}))
        }
        Equivalence::Bounded { clocks, moves } => {
            let turned = moves.map_or("any number of moves".into(), |most| {
                format!("up to {}", counted(most, "move"))
            });
            let clocked = counted(clocks, "clock");
            let account = format!(
                "not proved: time ran out on `{module}`{scope}\n\
                 no fault shows in up to {clocked} of any inputs, or in {turned}"
            );
            (true, account, json!({"proved": false, "depth": clocks, "move_depth": moves}))
        }
        Equivalence::Refuted(fault) => {
            let (vcd, mut lines) = (waveform.map(Path::to_string_lossy), explain(&fault));
            if !undriven.is_empty() {
                lines.push(format!("nothing drives: {}", undriven.iter().take(8).join(", ")));
            }
            lines.extend(vcd.iter().map(|path| format!("waveform: {path}")));
            let mut details = json!({
                "proved": false,
                "moves": fault.steps.join(" "),
                "fault": fault.kind,
                "shortest": fault.is_shortest,
                "before_edge": fault.is_early,
                "expected": fault.expected,
                "actual": fault.actual,
                "vcd": vcd,
            });
            fault.game.iter().for_each(|game| details["game"] = json!(game));
            (false, lines.join("\n"), details)
        }
    };
    (details["module"], details["ports"]) = (json!(module), json!(ports));
    Outcome { name: "equivalence", passed, account, details }
}

fn explain(fault: &Counterexample) -> Vec<String> {
    let cause = match fault.kind {
        FaultKind::Move if fault.expected.state.is_none() => "a move, or done_o, is wrong",
        FaultKind::Move => "a move is wrong",
        FaultKind::Done => "done_o is wrong",
        FaultKind::UnusedCode => "an unused code does not hold the state",
        FaultKind::Reset => "the reset is wrong",
        FaultKind::Load => "the load is wrong",
    };
    let mut lines = vec![cause.to_owned()];
    lines.extend(fault.game.iter().map(|game| format!("game: {game}")));
    lines.push(match &fault.steps[..] {
        [] => "straight after the first reset".into(),
        steps => format!("after: {}", steps.join(" ")),
    });
    if fault.is_early {
        lines.push("the outputs react to the last step too early: before its clock edge".into());
    }
    if !fault.is_shortest {
        lines.push("time ran out before a shorter sequence was ruled out".into());
    }
    lines.extend(side_by_side(&fault.expected, &fault.actual));
    lines
}

/// Two columns, with a mark on each line that differs.
fn side_by_side(expected: &Outputs, actual: &Outputs) -> Vec<String> {
    let height = expected.picture.len().max(actual.picture.len());
    let column = |outputs: &Outputs| {
        let picture = outputs.picture.iter().cloned().pad_using(height, |_| String::new());
        picture.chain([format!("done_o = {}", u8::from(outputs.done))]).collect_vec()
    };
    let (left, right) = (column(expected), column(actual));
    let width = left.iter().chain(&right).map(String::len).max().unwrap_or(0);
    let rows = left.iter().zip(&right).map(|(left, right)| match left == right {
        true => format!("  {left:width$}    {right}"),
        false => format!("  {left:width$}    {right:width$}  <"),
    });
    [format!("  {:width$}    actual", "expected")].into_iter().chain(rows).collect()
}
