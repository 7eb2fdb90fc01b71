//! The `cube` commands, end to end.

mod answers;
mod courtesy;
mod files;
mod input;
#[cfg(unix)]
mod play;
mod register;
#[path = "../support/mod.rs"]
mod support;
mod view;

use permafrost_puzzles::cube2::Cube;
use serde_json::Value;

use support::Run;

const SCRAMBLE: &str = "R U2 F' R2 U F2 R' U R2 F U'";
const REFERENCE: &str = "LBUFULFDBRLDURDBFRLFUDRB";
const REFERENCE_SOLUTION: &str = "R F U' F' U F' R2 U2 F'";

fn solve_args<'a>(device: &'a str, args: &[&'a str]) -> Vec<&'a str> {
    [&["cube", "solve", "--device", device], args].concat()
}

/// The record of `cube solve` on the CPU, which must succeed.
#[track_caller]
fn solve(args: &[&str]) -> Value {
    support::record(&solve_args("cpu", args))
}

fn try_solve(args: &[&str]) -> Run {
    support::run(&solve_args("cpu", args))
}

/// The cube after a scramble and then the moves of an answer.
fn after(scramble: &str, moves: &Value) -> Cube {
    let moves = moves.as_str().expect("moves are a string");
    format!("{scramble} {moves}").parse().unwrap()
}
