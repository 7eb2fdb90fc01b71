//! Definition files, as the commands take them.

use std::fs;

use itertools::Itertools;
use serde_json::json;
use tempfile::TempDir;

use super::support::{record, run, run_with_input};

/// A file with one set of pieces and these moves, and the folder that keeps it.
fn file(pieces: usize, moves: &[(&str, &str)], rest: &str) -> (String, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle.tws");
    let moves = moves.iter().map(|(name, from)| format!("Move {name}\nP\n{from}\nEnd\n")).join("");
    fs::write(&path, format!("Set P {pieces} 1\nSolved\nEnd\n{moves}{rest}")).unwrap();
    (path.to_str().unwrap().into(), folder)
}

#[test]
fn a_rotation_is_announced_once_and_another_x_is_a_move() {
    let (row, _folder) = file(3, &[("A", "2 1 3"), ("B", "1 3 2"), ("y", "3 2 1")], "");
    let ran = run_with_input(&["solve", &row, "--file", "-"], "A\ny A y\n");
    assert_eq!((ran.code, ran.stderr.matches("y is a rotation").count()), (0, 1), "{ran:?}");

    let (rings, _folder) = file(7, &[("x", "2 3 4 1 5 6 7"), ("b", "1 2 3 5 6 7 4")], "");
    let ran = run(&["solve", &rings, "x b", "--json"]);
    assert_eq!((&ran.records()[0]["moves"], &*ran.stderr), (&json!("b' x'"), ""));
    let verilog = run(&["verilog", "--puzzle", &rings]).stdout;
    assert!(verilog.contains("x'") && verilog.contains("b'"), "{verilog}");
}

#[test]
fn aliases_and_illegal_states_pass_the_replay() {
    let moves = [("A", "2 3 4 5 6 1"), ("flip", "4 5 6 1 2 3"), ("hop", "3 4 5 6 1 2")];
    let (dial, _folder) = file(6, &moves, "");
    assert_eq!(
        record(&["solve", &dial, "A3", "--metric=qtm", "--all"])["solutions"],
        json!(["flip"])
    );
    assert_eq!(record(&["solve", &dial, "A2", "--metric=qtm"])["moves"], "hop'");

    let (beads, _folder) =
        file(7, &[("U", "6 2 3 5 1 4 7"), ("R", "1 7 3 2 5 6 4")], "Illegal P 5 4");
    let args = ["solve", &beads, "--metric=qtm", "--json", "--file", "-"];
    let answers = run_with_input(&args, "U U R\n".repeat(5)).records();
    assert_eq!(answers.iter().map(|answer| &answer["length"]).collect_vec(), [3; 5]);
}

#[test]
fn the_manuals_example_is_a_definition() {
    let page = include_str!("../../docs/reference/tws.md");
    let example = page.split("```").nth(1).unwrap().trim_start_matches("text");
    let puzzle = permafrost::Puzzle::defined_by(example).unwrap();
    assert!(!puzzle.state("A3").unwrap().is_solved() && puzzle.state("A6 B3").unwrap().is_solved());
}
