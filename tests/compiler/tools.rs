//! Compiled puzzles in Verilator, the provers and the whole flow.

use std::fs;
use std::process::Command;

use crate::support::{assert_published, finish, record, records, run};
use crate::{SAMPLE, words};

/// Names that would be code, or orders to a tool, if they reached the Verilog as they are.
const ODD_NAMES: &str = "Name `include*/
Set 2reg; 2 1
Set 2reg: 1 2
Solved
2reg;
1 2
0 0
2reg:
1
0
End
Move verilator
2reg;
2 1
0 0
2reg:
1
1
End
";

/// A move with twelve powers, whose twists come to nothing in a whole round.
const WHEEL: &str = "Name wheel
Set P 13 3
Solved
P
1 2 2 2 2 2 2 3 3 3 3 3 3
0 0 0 0 0 0 0 0 0 0 0 0 0
End
Move S
P
2 3 4 5 6 7 8 9 10 11 12 13 1
1 2 0 0 0 0 0 0 0 0 0 0 0
End
Move T
P
2 1 3 4 5 6 7 8 9 10 11 12 13
0 0 0 0 0 0 0 0 0 0 0 0 0
End
";

#[test]
fn a_long_move_that_is_made_in_steps_is_proved_too() {
    let folder = tempfile::tempdir().unwrap();
    let wheel = folder.path().join("wheel.tws");
    fs::write(&wheel, WHEEL).unwrap();
    let wheel = wheel.to_str().unwrap();
    assert!(run(&["verilog", "--puzzle", wheel]).stdout.contains("as a part of a longer one"));
    let proofs = records(&["formal", "prove", "--puzzle", wheel]);
    assert!(proofs.len() == 2 && proofs.iter().all(|proof| proof["passed"] == true));
}

#[test]
fn every_machine_passes_all_of_verilators_lint() {
    let folder = tempfile::tempdir().unwrap();
    let odd = folder.path().join("odd.tws");
    let wheel = folder.path().join("wheel.tws");
    fs::write(&odd, ODD_NAMES).unwrap();
    fs::write(&wheel, WHEEL).unwrap();
    let [odd, wheel] = [&odd, &wheel].map(|path| path.to_str().unwrap());
    for puzzle in ["skewb", "pyraminx", "3x3x3 --goal cross", "4x4x4", SAMPLE, odd, wheel] {
        let printed = record(&words(&format!("verilog --puzzle {puzzle}")));
        let (module, verilog) =
            (printed["module"].as_str().unwrap(), printed["verilog"].as_str().unwrap());
        let comment = verilog.split("\nmodule").next().unwrap();
        assert!(
            ["Ports", "Command codes", "State layout"].iter().all(|part| comment.contains(part))
        );

        let path = folder.path().join(format!("{module}.v"));
        fs::write(&path, verilog).unwrap();
        let mut lint = Command::new("verilator");
        lint.args(["--lint-only", "-Wall"]).arg(&path);
        let linted = finish(lint, "");
        assert_eq!((linted.code, &*linted.stderr), (0, ""), "{puzzle}");
    }
}

#[test]
fn a_machine_is_proved_and_solved_by_model_checking() {
    for puzzle in [SAMPLE, "skewb"] {
        let proofs = records(&["formal", "prove", "--puzzle", puzzle]);
        assert!(proofs.len() == 2 && proofs.iter().all(|proof| proof["passed"] == true));
    }
    assert_eq!(record(&words("formal solve --puzzle skewb R U L' B"))["moves"], "B' L U' R'");
}

#[test]
fn the_packed_bitstream_loads_its_tables_and_solves() {
    let answer = record(&words(&format!("solve {SAMPLE} A B --device bitstream")));
    assert_eq!((&answer["moves"], &answer["device"]), (&"B' A'".into(), &"bitstream".into()));
}

#[test]
#[ignore = "it builds three images"]
fn the_built_in_puzzles_are_as_fast_as_the_manual_says() {
    let manual = include_str!("../../docs/reference/performance.md");
    for puzzle in ["skewb", "3x3x3 --goal cross", "3x3x3 --moves R,U"] {
        let line = format!("bench --puzzle {puzzle} --device verilator --baud 12000000");
        let measured = record(&words(&line));
        for (field, column) in
            [("cycles_per_solve", "Cycles a solve"), ("solves_per_second", "Solves a second")]
        {
            assert_published(&measured[field], manual, &format!("`{puzzle}`"), column);
        }
    }
}

#[test]
#[ignore = "it builds two images"]
fn the_hx8k_closes_timing_and_build_says_what_a_solve_costs() {
    for puzzle in ["pyraminx", "skewb"] {
        let out = tempfile::tempdir().unwrap();
        let line = format!("build --board hx8k --puzzle {puzzle} --out {}", out.path().display());
        let built = run(&words(&line));
        assert!(built.code == 0 && built.stdout.contains("nodes"), "{built:?}");
    }
}
