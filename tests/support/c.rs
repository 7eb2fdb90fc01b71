//! Builds the C client, and measures it.

use std::path::Path;
use std::process::Command;

use itertools::Itertools;

pub const CORTEX_M0: &str =
    "arm-none-eabi-gcc -std=c99 -Os -mcpu=cortex-m0 -mthumb -ffreestanding -nostdlib";
pub const STRICT: &str = "-Wall -Wextra -Wconversion -pedantic -Werror";

/// Runs a tool in the client's folder, with `last` after its arguments.
pub fn tool(line: &str, last: &Path) -> String {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).arg(last);
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/clients/c"));
    let run = super::finish(command, "");
    assert_eq!(run.code, 0, "{run:?}");
    run.stdout
}

/// The most stack that any chain of calls takes, from the graph that GCC's `-fcallgraph-info` writes.
pub fn deepest_stack(graph: &str) -> usize {
    /// GCC knows no frame for the user's port functions, nor for its own division.
    const UNKNOWN_FRAME: usize = 16;
    let found = |pattern| {
        let pattern = regex::Regex::new(pattern).unwrap();
        pattern.captures_iter(graph).map(|found| found.extract::<2>().1).collect_vec()
    };
    fn below(name: &str, frames: &[[&str; 2]], calls: &[[&str; 2]]) -> usize {
        let own = frames.iter().find(|[known, _]| *known == name);
        let callees = calls.iter().filter(|[caller, _]| *caller == name);
        own.map_or(UNKNOWN_FRAME, |[_, bytes]| bytes.parse().unwrap())
            + callees.map(|[_, callee]| below(callee, frames, calls)).max().unwrap_or(0)
    }
    let frames = found(r#"title: "([^"]+)" label: "[^"]*\\n(\d+) bytes \(static\)"#);
    let calls = found(r#"sourcename: "([^"]+)" targetname: "([^"]+)""#);
    frames.iter().map(|[name, _]| below(name, &frames, &calls)).max().unwrap()
}
