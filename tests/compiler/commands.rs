//! The commands that take a compiled puzzle, as far as they need no tools.

use serde_json::Value;

use crate::support::{record, records, run, run_with_input};
use crate::{SAMPLE, words};

#[test]
fn the_built_in_puzzles_get_the_cpus_lengths_from_the_hx8k() {
    for (puzzle, scrambles) in [
        ("skewb", "R U L' B R'\nB L' U R' U\n"),
        ("pyraminx", "U L' R B' U' l r' u\nu\nU u'\n"),
        ("3x3x3 --goal cross", "F R' D B2 U\ny R F' D\n"),
    ] {
        let solve = |device: &str| {
            let line = format!("solve {puzzle} --json --file - --board hx8k --device {device}");
            let answers = run_with_input(&words(&line), scrambles).records();
            assert_eq!(answers.len(), scrambles.lines().count());
            assert!(
                answers.iter().all(|a| a["device"] == device && a["optimal"] == true),
                "{answers:?}"
            );
            answers.iter().map(|answer| answer["length"].clone()).collect::<Vec<Value>>()
        };
        assert_eq!(solve("sim"), solve("cpu"), "{puzzle}");
    }
}

#[test]
fn limits_end_in_exit_1_and_say_which() {
    let solve =
        |options: &str| run(&words(&format!("solve {SAMPLE} A B A B --device sim {options}")));
    assert_eq!(solve("--max-length 4").code, 0);
    solve("--max-length 1").assert_failure(1, "at most 1");
    solve("--time-limit 0.0000001").assert_failure(1, "time limit");
}

#[test]
fn what_the_engine_lacks_runs_on_the_cpu_with_a_notice() {
    for option in ["--all", "--metric qtm"] {
        let ran = run(&words(&format!("solve {SAMPLE} A B --device sim --json {option}")));
        assert_eq!(ran.records()[0]["device"], "cpu");
        ran.assert_failure(0, "runs on the CPU");
    }
}

#[test]
fn a_puzzle_that_cannot_fit_is_refused_with_its_size() {
    run(&words("build --puzzle 4x4x4")).assert_failure(2, "bits of state");
    run(&words("build --puzzle skewb --board icestick")).assert_failure(2, "logic cells");
    run(&words("build --moves R,U")).assert_failure(2, "--puzzle");
}

#[test]
fn moves_reach_the_register_unless_they_are_illegal() {
    let done = |moves: &str| record(&["move", SAMPLE, moves])["done"].clone();
    assert_eq!([done("A B"), done("A B B' A'"), done("(A)4")], [false, true, true]);
    run(&["move", SAMPLE, "B' A'"]).assert_failure(2, "llegal");
}

#[test]
fn a_puzzle_has_testbenches() {
    let outcomes = records(&["testbench", "--puzzle", SAMPLE]);
    assert!(outcomes.len() == 2 && outcomes.iter().all(|outcome| outcome["passed"] == true));
    assert_eq!(record(&["selftest", "--puzzle", SAMPLE])["passed"], true);
    assert!(run(&words("testbench --puzzle 3x3x3 --list")).stdout.contains("twophase-search"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_served_board_keeps_its_state_and_refuses_other_puzzles() {
    let served = crate::served::Served::start(&format!("--puzzle {SAMPLE}"));
    let on_board = |line: &str| format!("{line} --device {}", served.port);
    for turn in ["A", "B"] {
        assert_eq!(record(&words(&on_board(&format!("move {SAMPLE} {turn}"))))["done"], false);
    }
    assert_eq!(record(&words(&on_board(&format!("solve {SAMPLE}"))))["moves"], "B' A'");

    let flash = "permafrost flash --board icebreaker --baud 3000000 --puzzle";
    run(&words(&on_board("solve skewb R"))).assert_failure(3, &format!("{flash} skewb`"));
    run(&words(&on_board(&format!("move {SAMPLE} --moves A A"))))
        .assert_failure(3, &format!("{flash} {SAMPLE} --moves A`"));
}
