//! Right modules are proved, however they are written.

use regex::Regex;

use super::class::*;

#[track_caller]
fn assert_proved(modules: &[impl AsRef<[u8]>], options: &[&str]) {
    for verdict in verdicts(modules, options, 0) {
        assert!(verdict["passed"] == true && verdict["proved"] == true, "{verdict}");
    }
}

#[test]
fn cubes() {
    let ours = ours(&["cube"]);
    let with_a_counter = edited(
        &edited(&ours, "output wire done_o", "output wire done_o, output reg [31:0] clocks"),
        "assign state_o",
        "always @(posedge clk_i) clocks <= clocks + 1;\nassign state_o",
    );
    let on_three_faces = edited(&ours, "state == SOLVED;", "state[35:0] == SOLVED[35:0];");
    let four_ports = with_four_ports(STICKERS, "stickers", 4);
    let modules = [STICKERS, &with_a_counter, &on_three_faces, &four_ports];
    assert_proved(&modules, &["--machine", "cube"]);
}

#[test]
#[ignore = "it visits all 3,674,160 cubes"]
fn a_cube_of_corners_with_all_ports_and_with_four() {
    assert_proved(&[CORNERS, &with_four_ports(CORNERS, "corners", 4)], &["--machine", "cube"]);
}

#[test]
fn lines_however_they_are_saved() {
    let ours = ours(&["line"]);
    let utf16 = "\u{feff}".encode_utf16().chain(ours.encode_utf16()).flat_map(u16::to_le_bytes);
    let modules = [
        PLACES.into(),
        with_four_ports(PLACES, "places", 2).into_bytes(),
        format!("\u{feff}{}", ours.replace('\n', "\r\n")).into_bytes(),
        [b"// Zo\xeb\n", ours.as_bytes()].concat(),
        utf16.collect(),
    ];
    assert_proved(&modules, &["--machine", "line"]);
}

/// Yosys gives such a variable a driver in each block.
#[test]
fn a_loop_variable_that_blocks_share() {
    let copies = "integer i; reg [3:0] held, copy, spare;
        always @(posedge clk_i) for (i = 0; i < 4; i = i + 1) held[i] <= state[i];
        always @* for (i = 0; i < 3; i = i + 1) spare[i] = held[i];
        always @* begin copy = 0; if (state[0]) for (i = 0; i < 2; i = i + 1) copy[i] = state[i]; end
        assign done_o = copy[0] == state[0] &&";
    assert_proved(&[edited(&ours(&["line"]), "assign done_o =", copies)], &["--machine", "line"]);
}

/// Each of these is 0, but only if narrowing its dividers keeps their signs and their top bits.
#[test]
fn dividers_by_unsized_numbers() {
    let zeros = "wire signed [2:0] s = state[2:0];
        wire [3:0] u = {1'b0, state[2:0]} + state[5:3];
        wire signed [31:0] sign = (s + 0) / -1 + s, rest = (s - 4) % 3 + (4 - s) % 3;
        wire [31:0] whole = u / 3 * 3 + u % 3 - u;
        assign done_o = !sign && !rest && !whole &&";
    assert_proved(&[edited(&ours(&["line"]), "assign done_o =", zeros)], &["--machine", "line"]);
}

#[test]
#[ignore = "it takes ten seconds"]
fn lights_out() {
    assert_proved(&[ROWS], &["--machine", "lights"]);
}

/// So the skeleton's comment must be a whole specification, and a true one.
#[test]
fn a_compiled_puzzle_written_from_its_skeleton_alone() {
    let skeleton = ours(&["--puzzle", SAMPLE, "--skeleton"]);
    let each = |text: &str, pattern: &str, verilog: &str| {
        let (pattern, mut written) = (Regex::new(pattern).unwrap(), String::new());
        pattern.captures_iter(text).for_each(|found| found.expand(verilog, &mut written));
        written
    };
    let from = |pattern, verilog| each(&skeleton, pattern, verilog);
    let field = r"// +(\[\d+:\d+\]) +(\w+) ";
    let twists = skeleton.lines().filter(|line| line.contains(" takes bits [4:0]")).map(|line| {
        let name = each(line, r"- (\w+)", "$1");
        let cases = each(line, r"(\d+) to (\d+)", "p == $1 ? $2 : ");
        format!("function [4:0] {name}(input [4:0] p); {name} = {cases} p; endfunction\n")
    });
    let moves = skeleton.split("//   code ").skip(1).map(|text| {
        let (code, arrivals) =
            (each(text, r"^(\d+)", "$1"), each(text, r"- (\w+_next = .*)", "$1;"));
        format!("if (cmd_i == {code}) begin {arrivals} end\n")
    });
    let body = [
        from(r"a reset gives: (.*)", "localparam SOLVED = $1;\n"),
        "reg [29:0] state; wire [29:0] turned;\n".into(),
        from(field, "wire [4:0] $2 = state$1; reg [4:0] ${2}_next; assign turned$1 = ${2}_next;\n"),
        twists.collect(),
        format!("always @* begin {}{} end\n", from(field, "${2}_next = $2;"), String::from_iter(moves)),
        from(r"- (\w+)(\[\d+:0\] == \d+)", "wire illegal = ${1}_next$2;\n"),
        "always @(posedge clk_i) state <= rst_i ? SOLVED : load_i ? state_i : illegal ? state : turned;
        assign {state_o, done_o} = {state, state == SOLVED};"
            .into(),
    ];
    let module = edited(&skeleton, "// Write the machine here.", &body.concat());
    assert_proved(&[module], &["--puzzle", SAMPLE]);
}

#[test]
fn the_top_module_is_found_or_named() {
    let both = [ours(&["line"]) + &edited(PLACES, "place == SORTED", "1'b1")];
    hand_in(&both, &["--machine", "line"]).assert_failure(2, "line, places; use --top");
    assert_proved(&both, &["--machine", "line", "--top", "line"]);
    assert_eq!(verdicts(&both, &["--machine", "line", "--top", "places"], 1)[0]["fault"], "done");
    hand_in(&both, &["--machine", "line", "--top", "x; y"]).assert_failure(2, "no module `x; y`");
}

/// This fault takes 2^40 clocks to show.
#[test]
fn with_no_proof_in_time_it_says_how_deep_it_went() {
    let late = "reg [39:0] age = 0; always @(posedge clk_i) age <= age + 1;
        assign done_o = !(&age) &&";
    let module = with_four_ports(&edited(&ours(&["line"]), "assign done_o =", late), "line", 2);
    let verdict = &verdicts(&[module], &["--machine", "line", "--timeout", "6"], 0)[0];
    assert!(verdict["passed"] == true && verdict["proved"] == false, "{verdict}");
    assert!(verdict["depth"].as_u64() >= Some(5), "{verdict}");
}
