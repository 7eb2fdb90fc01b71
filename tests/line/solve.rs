use itertools::Itertools;
use serde_json::json;

use crate::support::{record, records, run, run_with_input};
use crate::words;

#[test]
fn the_chip_finds_the_first_shortest_solution() {
    for (line, moves, length) in [
        ("1 3 2 6 5 4", "1 2 1", 3),
        ("5,6,2,1,4,3", "0 2", 2),
        ("654123", "0 1 2", 3),
        ("6 4 2 5 3 1", "0 2 0 1 0 1 2 0 1 0 2", 11),
        ("1 2 3 4 5 6", "", 0),
    ] {
        let answer = record(&words(&format!("line solve {line}")));
        assert_eq!(answer["moves"], moves);
        assert_eq!(answer["length"], length);
        assert_eq!(answer["device"], "sim");
        assert!(answer["cycles"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn text_output_is_the_moves_alone() {
    let solved = run(&["line", "solve", "1 3 2 6 5 4", "--device", "cpu"]);
    assert_eq!(solved.stdout, "1 2 1\n");
    assert_eq!(solved.stderr, "3 moves (cpu)\n");
}

#[test]
fn refusals_have_their_reason_and_exit_code() {
    for (arguments, code, reason) in [
        ("2 1 3 4 5 6", 1, "odd permutation"),
        ("2 1 3 4 5 --window 3", 1, "odd number of places from home"),
        ("2 3 1 4 5", 1, "not among the 10 arrangements"),
        ("1 2 3 4 5 5", 2, "6 is missing"),
        ("1 2 3 4 5 6 7 8 9 10 11", 2, "2 to 10 numbers"),
        ("1 3 2", 2, "a window of 1 to 3, not 4"),
    ] {
        run(&words(&format!("line solve {arguments}"))).assert_failure(code, reason);
    }
}

#[test]
fn other_shapes_run_on_the_cpu_and_say_so() {
    let solved = run(&words("--json line solve 5 4 3 2 1 6 7 8 9 10 --window 5"));
    let expected =
        json!({"moves": "0", "length": 1, "device": "cpu", "input": "5 4 3 2 1 6 7 8 9 10"});
    assert_eq!(solved.records(), [expected]);
    assert!(solved.stderr.contains("on the CPU"));
}

#[test]
fn the_census_counts_360_states_by_depth() {
    let counts = json!([1, 3, 6, 11, 20, 35, 55, 81, 81, 47, 18, 2]);
    assert_eq!(record(&words("line census"))["counts"], counts);
    assert_eq!(record(&words("line census --length 7"))["total"], 2520);
}

#[test]
fn scrambles_are_seeded_and_reach_every_unsolved_state() {
    let command = words("line scramble --count 5000 --seed 1");
    let scrambles = run(&command).stdout;
    assert_eq!(scrambles, run(&command).stdout);
    assert_eq!(scrambles.lines().unique().count(), 359);
}

#[test]
fn a_scramble_is_as_far_as_asked_and_its_moves_make_it() {
    let scramble = record(&words("line scramble --distance 9 --seed 2"));
    let text = |field: &str| scramble[field].as_str().unwrap();
    let made = record(&["line", "move", text("scramble")]);
    assert_eq!(made["state"], text("state"));
    let solve = words("--json --device cpu line solve --file -");
    let solved = run_with_input(&solve, scramble.to_string());
    assert_eq!(solved.records()[0]["length"], 9);
    run(&words("line scramble --distance 12")).assert_failure(2, "the hardest take 11");
}

#[test]
fn a_solution_is_drawn_step_by_step() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steps.svg");
    records(&["line", "solve", "562143", "--svg", path.to_str().unwrap()]);
    let drawing = std::fs::read_to_string(path).unwrap();
    let texts = drawing.lines().filter(|row| !row.starts_with('<')).join("");
    assert_eq!(texts, "562143move 0126543move 2123456");
}

#[cfg(feature = "tool-tests")]
#[test]
fn all_720_arrangements_get_the_same_verdict_from_verilator_and_the_cpu() {
    let lines = (1..=6).permutations(6).map(|line| line.iter().join(" "));
    let input = lines.format("\n").to_string();
    let [chip, cpu] = ["verilator", "cpu"].map(|device| {
        run_with_input(&["line", "solve", "--file", "-", "--device", device], &*input)
    });
    assert_eq!((chip.code, chip.stdout.lines().count()), (1, 360));
    assert_eq!(chip.stdout, cpu.stdout);
}
