//! A file that cannot be checked gets its cause and its line, and the others are still checked.

use super::class::*;

const TOGGLE: &str = "module toggle (
    input clk_i, rst_i,
    input [1:0] cmd_i,
    output done_o
);
    reg odd;
    wire next = odd ^ cmd_i[0];
    always @(posedge clk_i) odd <= !rst_i && next;
    assign done_o = !odd;
endmodule
";

/// One driver alone would make it a constant.
const TWICE_SET: &str =
    "reg next = 0; always @(posedge clk_i) next <= 0; always @(posedge clk_i) next <= cmd_i[0];";

#[test]
fn each_refusal_has_its_line() {
    let next = "wire next = odd ^ cmd_i[0];";
    let cases = [
        ("reg odd;", "reg odd", 7, "syntax error"),
        (next, "logic next; always_comb next = ;", 7, "syntax error"),
        (", rst_i,", ",", 1, "no port rst_i; add `input wire rst_i`"),
        ("rst_i,", "rst_i, load_i,", 1, "no port state_i"),
        ("[1:0] cmd_i", "[2:0] cmd_i", 3, "cmd_i is a 3-bit input"),
        ("rst_i,", "rst_i, enable,", 2, "no input `enable`"),
        (next, "reg next; always @* if (cmd_i[1]) next = odd;", 7, "`next` is a latch"),
        (next, "logic next; always_comb if (cmd_i[1]) next = odd;", 7, "`next` is a latch"),
        (next, "logic next; always_latch if (cmd_i[1]) next = odd;", 7, "`next` is a latch"),
        (next, "wire [1:0] next = cmd_i ** 2;", 7, "write a product"),
        ("endmodule", "", 9, "end of file"),
        ("posedge clk_i", "posedge clk_i or negedge clk_i", 8, "several edges"),
        (next, "wire next = next ^ cmd_i[0];", 7, "combinational loop"),
        (next, "wire next; flip inner (odd, next);", 7, "`flip` is not in this file"),
        (next, "wire next = odd ^ clk_i;", 7, "clk_i is used as data"),
        ("reg odd;", "reg odd; initial @(posedge clk_i) $finish;", 6, "`ifndef SYNTHESIS"),
        (next, "reg next = 0; always @(negedge clk_i) next <= 0;", 7, "posedge clk_i"),
        (
            next,
            "wire [7:0] sum = odd + rst_i; assign sum[7] = ^cmd_i; wire next = sum[7];",
            7,
            "two drivers",
        ),
        (next, TWICE_SET, 7, "two drivers"),
        (next, "wire next = 0; assign next = odd;", 7, "`next` has two drivers"),
        (next, "wire next = odd ^ cmd_i[0]; assign next = 1;", 7, "`next` has two drivers"),
        (next, "wire next = odd; assign rst_i = 0;", 2, "`rst_i` has two drivers"),
        ("posedge clk_i", "negedge clk_i", 8, "posedge clk_i"),
        ("posedge clk_i", "posedge cmd_i[1]", 8, "posedge clk_i"),
        ("&& next;", "&& next; always @(posedge clk_i) odd <= cmd_i[1];", 8, "two drivers"),
    ];
    let modules = cases.map(|(old, new, ..)| edited(TOGGLE, old, new));
    for (verdict, (.., line, cause)) in
        verdicts(&modules, &["--machine", "line"], 2).iter().zip(cases)
    {
        assert!(verdict["passed"] == false && verdict["line"] == line, "not {line}: {verdict}");
        assert!(verdict["error"].as_str().unwrap().contains(cause), "not {cause}: {verdict}");
    }
}

#[test]
fn a_class_gets_a_row_each() {
    let run = hand_in(&["", PLACES, TOGGLE], &["--machine", "line"]);
    run.assert_failure(2, "1 of 3 passed");
    let rows = run.stdout.lines().filter(|line| !line.starts_with(' '));
    let rows: Vec<&str> = rows.map(|row| &row[..9]).collect();
    assert_eq!(rows, ["ERROR 0.v", "ok    1.v", "FAIL  2.v"], "{run:?}");
}

#[test]
fn nothing_in_a_file_is_run() {
    let folder = tempfile::tempdir().unwrap();
    let mark = folder.path().join("mark");
    let touch = format!("\"touch {}\"", mark.display());
    let calls = [
        format!("initial $system({touch});"),
        format!(
            "import \"DPI-C\" function integer system(chandle);\nlocalparam N = system({touch});"
        ),
    ];
    let modules = calls.map(|call| edited(TOGGLE, "reg odd;", &format!("reg odd; {call}")));
    for verdict in verdicts(&modules, &["--machine", "line"], 2) {
        assert_eq!(verdict["line"], 6, "{verdict}");
    }
    assert!(!mark.exists());
}

#[test]
fn a_file_that_never_elaborates_is_stopped() {
    let endless = edited(TOGGLE, "reg odd;", "reg odd; integer i; initial for (i = 0; 1; i = 0);");
    hand_in(&[endless], &["--machine", "line", "--timeout", "0.5"]).assert_failure(2, "time limit");
}

#[test]
fn files_that_a_module_names_are_found_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let named = "`include \"odd.vh\"\nreg [1:0] rom [0:0]; initial $readmemh(\"rom.hex\", rom);";
    let module = edited(&edited(TOGGLE, "reg odd;", named), "!odd;", "rom[0] != 2;");
    for (name, text) in [("mine.v", &*module), ("odd.vh", "reg odd;"), ("rom.hex", "2")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let path = folder.path().join("mine.v");
    let run = crate::support::run(&["check", path.to_str().unwrap(), "--machine=line", "--json"]);
    assert_eq!((run.code, &run.records()[0]["fault"]), (1, &"reset".into()), "{run:?}");
}
