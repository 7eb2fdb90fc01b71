//! What the check of one Verilog file found, in words and as JSON.

use std::path::PathBuf;

use itertools::Itertools;
use permafrost_sim::formal::equivalence::{
    Comparison, Counterexample, Equivalence, FaultKind, Outputs,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Message;

/// The result of [`MachineCheck::run`](super::MachineCheck::run). It serializes with more details.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct MachineVerdict {
    /// The module was checked, and no fault was found.
    pub passed: bool,
    /// It is proved equal to our machine, for all time.
    pub proved: bool,
    /// If it passed unproved: there is no fault within this many clocks of a reset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<usize>,
    /// If it is wrong: the steps from a reset that show it, such as `R U'`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    /// If it is wrong: the waveform of those steps.
    #[serde(skip)]
    pub waveform: Option<PathBuf>,
    /// If the file could not be checked: why not.
    #[serde(skip)]
    pub refusal: Option<Message>,
    /// The line of the file that the refusal is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// All that for people, in one line or several.
    pub account: String,
    #[serde(flatten)]
    details: serde_json::Map<String, Value>,
}

impl MachineVerdict {
    pub(super) fn refused(cause: Message, line: Option<usize>) -> MachineVerdict {
        let account = line.map_or(cause.to_string(), |line| format!("line {line}: {cause}"));
        let error = json!({"error": cause.to_string()});
        MachineVerdict { refusal: Some(cause), line, account, ..Self::default() }.with(error)
    }

    pub(super) fn of(comparison: Comparison, waveform: Option<PathBuf>) -> MachineVerdict {
        let Comparison { module, ports, undriven, equivalence } = comparison;
        let scope = match ports.contains(&"load_i") {
            true => String::new(),
            false => format!(", on {} alone", ports.join(", ")),
        };
        let passed = MachineVerdict { passed: true, ..Self::default() };
        let verdict = match equivalence {
            Equivalence::Proved => {
                let account = format!("proved: `{module}` is right for all time{scope}");
                MachineVerdict { proved: true, account, ..passed }
            }
            Equivalence::Bounded { clocks, moves } => {
                let turned = moves.map_or("any number of".into(), |most| format!("up to {most}"));
                let account = format!(
                    "not proved: time ran out on `{module}`{scope}\n\
                     no fault shows in up to {clocks} clocks of any inputs, or in {turned} moves"
                );
                MachineVerdict { depth: Some(clocks), account, ..passed }
                    .with(json!({"move_depth": moves}))
            }
            Equivalence::Refuted(fault) => {
                let vcd = waveform.as_ref().map(|path| path.to_string_lossy());
                let mut lines = explain(&fault);
                if !undriven.is_empty() {
                    lines.push(format!("nothing drives: {}", undriven.iter().take(8).join(", ")));
                }
                lines.extend(vcd.iter().map(|path| format!("waveform: {path}")));
                let mut details = json!({
                    "fault": fault.kind,
                    "shortest": fault.is_shortest,
                    "before_edge": fault.is_early,
                    "expected": fault.expected,
                    "actual": fault.actual,
                    "vcd": vcd,
                });
                fault.game.iter().for_each(|game| details["game"] = json!(game));
                let (moves, account) = (Some(fault.steps.join(" ")), lines.join("\n"));
                MachineVerdict { moves, account, waveform, ..Self::default() }.with(details)
            }
        };
        verdict.with(json!({"module": module, "ports": ports}))
    }

    fn with(mut self, details: Value) -> MachineVerdict {
        self.details
            .extend(details.as_object().into_iter().flatten().map(|(k, v)| (k.clone(), v.clone())));
        self
    }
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
