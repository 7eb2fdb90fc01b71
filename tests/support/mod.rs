//! Runs the binary as a user would.

// Each test crate uses its own share of these.
#![allow(dead_code)]

pub mod c;

use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;

/// The binary, with a cache of its own and none of the user's settings.
pub fn command() -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_permafrost"));
    command
        .env_remove("PERMAFROST_DEVICE")
        .env_remove("PERMAFROST_BOARD")
        .env("PERMAFROST_CACHE", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// What a finished run printed.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Each line of stdout as JSON.
    pub fn records(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap_or_else(|e| panic!("{e}: {self:?}"));
        self.stdout.lines().map(parse).collect()
    }

    /// Asserts that the run failed with this exit code and these words on stderr.
    #[track_caller]
    pub fn assert_failure(&self, code: i32, words: &str) {
        assert_eq!(self.code, code, "{self:?}");
        assert!(self.stderr.contains(words), "no {words:?} in {self:?}");
    }
}

/// Runs `command` to its end with `input` on stdin.
pub fn finish(command: std::process::Command, input: impl Into<Vec<u8>>) -> Run {
    let output = Command::from_std(command)
        .write_stdin(input)
        .timeout(Duration::from_secs(1200))
        .output()
        .unwrap();
    Run {
        code: output.status.code().expect("the run was killed"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn run_with_input(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let mut command = command();
    command.args(args);
    finish(command, input)
}

pub fn run(args: &[&str]) -> Run {
    run_with_input(args, "")
}

/// The records of a run with `--json`, which must succeed.
#[track_caller]
pub fn records(args: &[&str]) -> Vec<Value> {
    let run = run(&[&["--json"], args].concat());
    assert_eq!(run.code, 0, "{run:?}");
    run.records()
}

/// The only record of a run with `--json`, which must succeed.
#[track_caller]
pub fn record(args: &[&str]) -> Value {
    let mut records = records(args);
    assert_eq!(records.len(), 1, "{records:?}");
    records.remove(0)
}

/// A figure from a table of the manual: in the first row that begins with `row`, under a heading
/// that has `column`.
pub fn published(page: &str, row: &str, column: &str) -> f64 {
    let in_table = |table: &str| {
        let mut rows = table.lines().map(|line| Vec::from_iter(line.split('|').map(str::trim)));
        let place = rows.next()?.iter().position(|&cell| cell == column)?;
        Some(rows.find(|cells| cells.get(1) == Some(&row))?[place].replace(',', ""))
    };
    let cell = page.split("\n\n").find_map(in_table).expect("the manual has this figure");
    cell.split(' ').next().unwrap().parse().unwrap()
}

/// Asserts that a figure is within 5% of the [`published`] one.
#[track_caller]
pub fn assert_published(measured: &Value, page: &str, row: &str, column: &str) {
    let figure = published(page, row, column);
    let error = measured.as_f64().unwrap() / figure - 1.0;
    assert!(error.abs() <= 0.05, "{column} of {row} is {measured}, but the manual has {figure}");
}
