//! The whole 3x3x3 on a simulated chip.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::support::{assert_published, record, run, run_with_input};
use super::{FAR, played};

fn on_chip(options: &[&str]) -> Value {
    record(&[&["solve", "3x3x3", "--device", "verilator"], options].concat())
}

#[test]
fn a_far_cube_gets_21_turns_and_a_near_one_its_optimum() {
    let far = format!("{FAR} D B2 M");
    let answer = on_chip(&[&far]);
    assert!(played(3, &far, &answer).is_solved() && answer["length"].as_u64().unwrap() <= 21);
    assert_eq!(json!([answer["device"], answer["optimal"]]), json!(["verilator", false]));

    let args = ["solve", "3x3x3", "--device", "verilator", "--json", "--file", "-"];
    let answers = run_with_input(&args, "R R'\nB\nR U' F2 L D\n").records();
    let found = answers.iter().map(|answer| json!([answer["moves"], answer["optimal"]]));
    let expected = ["", "B'", "D' L' F2 U R'"].map(|moves| json!([moves, true]));
    assert_eq!(Vec::from_iter(found), expected);
    assert_eq!(on_chip(&["R U", "--to", "R U F"])["moves"], "F");
}

#[test]
fn it_gives_a_sune_its_optimum_and_lists_solutions_by_five_faces() {
    let sune = on_chip(&["R U R' U R U2 R'"]);
    assert_eq!(json!([sune["length"], sune["optimal"]]), json!([7, true]));

    let listed = on_chip(&[FAR, "--moves=URFDL", "--solutions=3"]);
    let solutions = listed["solutions"].as_array().unwrap();
    let distinct: HashSet<&str> = solutions.iter().map(|moves| moves.as_str().unwrap()).collect();
    assert_eq!((distinct.len(), &listed["device"]), (3, &json!("verilator")));
    for moves in distinct {
        assert!(!moves.contains('B') && moves.split(' ').count() <= 24, "{moves}");
        assert!(played(3, FAR, &json!({"moves": moves})).is_solved());
    }
}

#[test]
fn a_search_time_is_the_chips_and_brings_a_shorter_answer() {
    let far = format!("{FAR} D B2 R' F");
    let [first, best] = ["0", "0.03"].map(|time| on_chip(&[&far, "--search-time", time]));
    assert!(best["length"].as_u64() <= first["length"].as_u64(), "{best}");
    assert!(played(3, &far, &best).is_solved() && best["device"] == "verilator");
}

#[test]
fn an_axial_image_counts_opposite_faces_as_one_step() {
    let near = on_chip(&["R L' U D2 F", "--metric=axial"]);
    assert_eq!(
        json!([near["length"], near["optimal"], near["device"]]),
        json!([3, true, "verilator"])
    );
    let far = on_chip(&[FAR, "--metric=axial"]);
    assert!(played(3, FAR, &far).is_solved() && far["length"].as_u64().unwrap() <= 17);
    run(&["build", "--puzzle", "3x3x3", "--metric", "qtm"]).assert_failure(2, "quarter turns");
}

#[test]
fn limits_end_in_exit_1_and_what_the_engine_lacks_runs_on_the_cpu() {
    let solve = |options: &[&str]| {
        run(&[&["solve", "3x3x3", "--device", "verilator", "--json"], options].concat())
    };
    solve(&[FAR, "--max-length", "8"]).assert_failure(1, "no solution has at most 8 moves");
    solve(&[FAR, "--max-length", "16", "--time-limit", "0.001"]).assert_failure(1, "time limit");
    for option in ["--optimal", "--metric=qtm", "--all"] {
        let ran = solve(&["R F", option]);
        ran.assert_failure(0, "runs on the CPU");
        assert_eq!(ran.records()[0]["device"], "cpu");
    }
}

#[test]
fn its_register_takes_turns_and_whatever_else_moves_a_cube() {
    let done = |moves| record(&["move", "3x3x3", moves, "--device", "verilator"])["done"].clone();
    let cases = ["(R U R' U')6", "(L D B2 F)3", "M R' L", "M"];
    assert_eq!(cases.map(done), [true, false, true, false]);
}

#[test]
fn sim_says_that_it_is_slow_and_an_hx_board_what_would_fit() {
    run(&["solve", "3x3x3", "R", "--device", "sim"]).assert_failure(0, "verilator");
    assert_eq!(record(&["info", "--puzzle", "3x3x3"])["engines"], json!(["3x3x3"]));
    assert_eq!(record(&["selftest", "--puzzle", "3x3x3"])["passed"], true);
    run(&["build", "--puzzle", "3x3x3", "--board", "hx8k"]).assert_failure(2, "--goal cross");
}

#[test]
#[ignore = "it builds the image, and simulates its bytes for millions of clocks"]
fn the_packed_bitstream_solves_a_cube_from_its_flash() {
    let answer = record(&["solve", "3x3x3", FAR, "--device", "bitstream"]);
    assert!(played(3, FAR, &answer).is_solved() && answer["device"] == "bitstream");
}

#[test]
#[ignore = "it builds the image, and simulates 500 solves"]
fn it_is_as_fast_as_the_manual_says() {
    let bench = ["bench", "--puzzle=3x3x3", "--device=verilator", "--max-length=21", "--count=500"];
    let (figures, manual) = (record(&bench), include_str!("../../docs/reference/performance.md"));
    let (_, manual) = manual.split_once("## The 3x3x3 on the chip").unwrap();
    for (field, column) in [("mean_ms", "Mean, ms"), ("p99_ms", "99th percentile, ms")] {
        assert_published(&figures[field], manual, "`--max-length 21`", column);
    }
    // The host asks a busy chip every 20 ms, so the first answer can be that much late.
    assert!(figures["ready_seconds"].as_f64().unwrap() < 0.081, "{figures}");
}

#[test]
#[ignore = "it builds two images"]
fn it_builds_for_the_other_up5k_boards() {
    for board in ["icesugar", "upduino"] {
        let out = tempfile::tempdir().unwrap();
        let out = out.path().to_str().unwrap();
        let built = record(&["build", "--puzzle", "3x3x3", "--board", board, "--out", out]);
        assert_eq!(built["engines"], json!(["3x3x3"]));
    }
}
