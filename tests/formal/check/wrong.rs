//! A wrong module gets the kind of its fault, and a shortest way to it.

use serde_json::Value;

use super::class::*;
use crate::waves::{scratch_file, values};

/// Each module, with its kind of fault and a pattern for its moves.
#[track_caller]
fn assert_faults(cases: &[(String, &str, &str)], options: &[&str]) -> Vec<Value> {
    let verdicts = verdicts(&Vec::from_iter(cases.iter().map(|case| &case.0)), options, 1);
    for (verdict, (_, kind, moves)) in verdicts.iter().zip(cases) {
        assert!(verdict["passed"] == false && verdict["shortest"] == true, "{verdict}");
        assert!(verdict["fault"] == *kind && verdict["expected"] != verdict["actual"], "{verdict}");
        let pattern = regex::Regex::new(&format!("^{moves}$")).unwrap();
        assert!(pattern.is_match(verdict["moves"].as_str().unwrap()), "not {moves}: {verdict}");
    }
    verdicts
}

fn swapped(verilog: &str, a: &str, b: &str) -> String {
    edited(&edited(&edited(verilog, a, "@@"), b, a), "@@", b)
}

/// It ignores the last of these codes, if they come in a row.
fn deaf_after(cube: &str, codes: &str) -> String {
    let bits = 4 * codes.len();
    let trap = format!(
        "reg [{bits}-5:0] past = 0; always @(posedge clk_i) past <= {{past, cmd_i}};
        always @(posedge clk_i) if ({{past, cmd_i}} == {bits}'h{codes} && !rst_i && !load_i); else"
    );
    edited(cube, "always @(posedge clk_i)", &trap)
}

#[test]
fn cubes() {
    let cube = &ours(&["cube"]);
    let with = |old, new| edited(cube, old, new);
    let backwards = swapped(cube, "4'd5:", "4'd7:");
    let rare = deaf_after(cube, "9e7a5d");
    let cases = [
        (backwards.clone(), "move", "F"),
        (with("f1_next = d1;", "f1_next = d0;"), "move", r"\S+ R"),
        (rare.clone(), "move", "R U2 F' R2 F U"),
        (with("state == SOLVED;", "state[11:0] == 0;"), "done", "U"),
        (with("default: ;", "4'd8: u0_next = f0;"), "unused-code", r"hold\(8\)"),
        (with("default: ;", "default: u0_next = 'bx;"), "unused-code", r"hold\(\d+\)"),
        (with("if (rst_i) state", "if (rst_i && !cmd_i[0]) state"), "reset", r"reset\+F"),
        (with("if (rst_i) state", "if (1'b0) state"), "reset", r"reset\+\S+"),
        (with("state <= SOLVED;", "state <= 0;"), "reset", ""),
        (with("if (load_i)", "if (load_i && !cmd_i[0])"), "load", r"load\([URFDLB]{24}\)\+\S+"),
        (with("(state_i & ~FIXED)", "(state_i & ~FIXED & ~72'd4)"), "load", r"load\(\w+\)"),
        (ours(&["cube", "--skeleton"]), "reset", ""),
    ];
    let verdicts = assert_faults(&cases, &["--machine", "cube"]);
    assert_eq!(verdicts[0]["expected"]["state"], "UULLURURFFFFRRDDLDLDBBBB");
    assert_eq!(verdicts[0]["actual"]["state"], "UURRDRDRFFFFLLDDLULUBBBB");
    assert!(verdicts[11]["account"].as_str().unwrap().contains("nothing drives: done_o, state_o"));
}

#[test]
#[ignore = "it spends its whole time limit on looking for a shorter sequence"]
fn a_rare_sequence_shows_on_done_o_alone() {
    let trap = "reg [27:0] past = 0;
        always @(posedge clk_i) past <= {past, cmd_i};
        wire [3:0] code = {past, cmd_i} == 32'h9e7a5d96 ? 0 : cmd_i;
        @@ inner (.clk_i(clk_i), .rst_i(rst_i), .cmd_i(code)";
    let modules = [(STICKERS, "stickers"), (CORNERS, "corners")].map(|(verilog, name)| {
        let wiring = format!("{name} inner (.clk_i(clk_i), .rst_i(rst_i), .cmd_i(cmd_i)");
        edited(&with_four_ports(verilog, name, 4), &wiring, &edited(trap, "@@", name))
    });
    for verdict in verdicts(&modules, &["--machine", "cube", "--timeout", "30"], 1) {
        let moves = verdict["moves"].as_str().unwrap();
        assert!(moves.starts_with("R U2 F' R2 F U R F2"), "{verdict}");
    }
}

/// The module skips a move in one state, which is too far away for a round trip.
#[test]
#[ignore = "it spends its whole time limit on looking for a shorter sequence"]
fn a_rare_state_shows_on_done_o_alone() {
    let far: permafrost::cube::Cube = "R U2 F' R2 F U R".parse().unwrap();
    let far = permafrost_hdl::cube2::register_value(&far.facelets());
    let skipping =
        format!("always @(posedge clk_i) if (state == 72'd{far} && cmd_i == 6 && !rst_i); else");
    let module = edited(&ours(&["cube"]), "always @(posedge clk_i)", &skipping);
    let verdict = &verdicts(&[with_four_ports(&module, "cube", 4)], &["--machine", "cube"], 1)[0];
    let moves = verdict["moves"].as_str().unwrap();
    let cube: permafrost::cube::Cube = moves.parse().unwrap();
    assert_ne!(verdict["actual"]["done"], cube.facelets().is_solved(), "{verdict}");
    assert!(moves.split(' ').count() <= 15, "{verdict}");
}

/// It takes a sequence that solves one cube and not the other.
#[test]
#[ignore = "it spends its whole time limit on looking for a shorter sequence"]
fn a_backward_turn_shows_on_done_o_alone() {
    let module = with_four_ports(&swapped(&ours(&["cube"]), "4'd5:", "4'd7:"), "cube", 4);
    let verdicts = verdicts(&[module], &["--machine", "cube", "--timeout", "60"], 1);
    let cube: permafrost::cube::Cube = verdicts[0]["moves"].as_str().unwrap().parse().unwrap();
    assert_eq!(verdicts[0]["expected"]["done"], cube.facelets().is_solved());
}

#[test]
#[ignore = "it visits all 3,674,160 cubes"]
fn a_fault_in_one_of_the_farthest_cubes() {
    use permafrost::cube::Cube;

    let far: Cube = "U2 R2 U' R' F' U R2 F2 U' R2 U".parse().unwrap();
    let far = permafrost_hdl::cube2::register_value(&far.facelets());
    let module =
        edited(&ours(&["cube"]), "== SOLVED;", &format!("== SOLVED || state == 72'd{far};"));
    let cases = [
        (module.clone(), "done", r"(\S+ ){10}\S+"),
        (with_four_ports(&module, "cube", 4), "move", r"(\S+ ){10}\S+"),
    ];
    assert_faults(&cases, &["--machine", "cube"]);
}

#[test]
fn lines() {
    let line = &ours(&["line"]);
    let with = |old, new| edited(line, old, new);
    let tires = "reg [5:0] age = 0; always @(posedge clk_i) age <= age + 1;
        assign state_o = &age ? 0 :";
    let late = "reg was; always @(posedge clk_i) was <= rst_i || state == SOLVED;
        assign done_o = was; wire unused =";
    let cases = [
        (with("assign state_o =", tires), "move", r"(\d ){61}\d"),
        (with("assign done_o =", late), "done", "0"),
        (with("state == SOLVED", "turned == SOLVED"), "done", "0"),
        (with("posedge clk_i", "posedge clk_i or posedge rst_i"), "reset", "0 reset"),
        (with("default: ;", "default: place_0_next = 1;"), "unused-code", r"0 hold\(3\)"),
        (with("if (rst_i)", "if (rst_i && !load_i)"), "reset", r"reset\+load\([1-6]{6}\)"),
        (edited(PLACES, "rst_i ? SORTED", "rst_i ? {place[35:6], 6'd1}"), "reset", ""),
        (with("state == SOLVED", "state == SOLVED && cmd_i != 3"), "unused-code", r"hold\(3\)"),
    ];
    let verdicts = assert_faults(&cases, &["--machine", "line"]);
    let early = Vec::from_iter(verdicts.iter().map(|verdict| verdict["before_edge"] == true));
    assert_eq!(early, [false, false, true, true, false, false, false, true]);
}

#[test]
fn two_unknowns_do_not_cancel() {
    let alike =
        "wire a = state[0] ? 1'bx : 1'b0, b = state[0] ? 1'bx : 1'b0; assign done_o = a == b &&";
    verdicts(&[edited(&ours(&["line"]), "assign done_o =", alike)], &["--machine", "line"], 1);
}

#[test]
fn lights_out_that_wraps_round_only_on_the_tallest_board() {
    let wraps = edited(ROWS, "row + 5'd1 == r", "row + 4'd1 == r[3:0]");
    let verdicts = assert_faults(&[(wraps, "move", r"press\(15,\d+\)")], &["--machine", "lights"]);
    assert!(verdicts[0]["game"].as_str().unwrap().starts_with("16x"), "{}", verdicts[0]);
}

/// It takes twelve presses or more, since fewer never cancel.
#[test]
#[ignore = "it spends its whole time limit on looking for a shorter sequence"]
fn lights_out_that_wraps_into_the_next_row_shows_on_done_o_alone() {
    let wraps = "module wraps (input clk_i, rst_i, input [7:0] cmd_i, output done_o);
        reg [24:0] lit;
        wire [3:0] row = cmd_i[7:4], column = cmd_i[3:0];
        wire [24:0] at = 25'd1 << (5 * row + column);
        wire [24:0] toggled = at ^ at << 5 ^ at >> 5 ^ at << 1 ^ (column > 0 ? at >> 1 : 0);
        always @(posedge clk_i) if (rst_i) lit <= 0; else if (row < 5 && column < 5) lit <= lit ^ toggled;
        assign done_o = lit == 0;
    endmodule";
    let verdict = &verdicts(&[wraps], &["--machine", "lights", "--timeout", "30"], 1)[0];
    assert!(verdict["moves"].as_str().unwrap().split(' ').count() <= 12, "{verdict}");
}

/// The 3x3x3 has too many states for two short sequences to meet.
#[test]
#[ignore = "it spends its whole time limit on looking for a shorter sequence"]
fn a_backward_turn_of_the_3x3x3_shows_on_done_o_alone() {
    let backwards = swapped(&ours(&["--puzzle", "3x3x3"]), "'d13: begin", "'d14: begin");
    let module = with_four_ports(&backwards, "puzzle_3x3x3", 5);
    let verdict = &verdicts(&[module], &["--puzzle", "3x3x3", "--timeout", "60"], 1)[0];
    assert!(verdict["moves"].as_str().unwrap().contains('F'), "{verdict}");
}

#[test]
#[ignore = "it first proves the presses on the board, which takes ten seconds"]
fn lights_out_that_presses_off_the_board() {
    let careless = edited(ROWS, "press_i && on_board", "press_i");
    assert_faults(&[(careless, "unused-code", r"press\(\d+,\d+\)")], &["--machine", "lights"]);
}

#[test]
fn a_compiled_puzzle() {
    let sample = &ours(&["--puzzle", SAMPLE]);
    let cases = [
        (swapped(sample, "'d1: begin", "'d2: begin"), "move", "A"),
        (edited(sample, "if (legal) ", ""), "move", r"(\S+ )+\S+"),
    ];
    assert_faults(&cases, &["--puzzle", SAMPLE]);
}

#[test]
fn people_get_both_states_and_a_waveform() {
    let (_keep, vcd) = scratch_file();
    let module = swapped(&ours(&["line"]), "2'd1:", "2'd2:");
    let run = hand_in(&[module], &["--machine", "line", "--vcd", &vcd]);
    assert!(run.code == 1 && run.stdout.contains("after: 1\n"), "{run:?}");
    assert!(run.stdout.contains("1 5 4 3 2 6    1 2 6 5 4 3  <"), "{run:?}");
    assert_eq!(values(&vcd, "top.rst_i"), [1, 0]);
    assert_eq!(values(&vcd, "top.expected_state_o"), [0o654321, 0o623451]);
    assert_eq!(values(&vcd, "top.state_o"), [0o654321, 0o345621]);
}
