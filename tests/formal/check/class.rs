//! Modules to check, and a way to hand several in at once.

use std::fs;

use serde_json::Value;

use crate::support::{Run, command, finish, run};

pub const STICKERS: &str = include_str!("stickers.sv");
pub const CORNERS: &str = include_str!("corners.v");
pub const PLACES: &str = include_str!("places.v");
pub const ROWS: &str = include_str!("rows.v");
pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/sim/src/testbench/sample.tws");

/// What `permafrost verilog` prints.
pub fn ours(arguments: &[&str]) -> String {
    run(&[&["verilog"], arguments].concat()).stdout
}

#[track_caller]
pub fn edited(verilog: &str, old: &str, new: &str) -> String {
    assert!(verilog.contains(old), "no `{old}`");
    verilog.replacen(old, new, 1)
}

/// The module `name` inside one that has only a clock, a reset, `cmd_i` and `done_o`.
pub fn with_four_ports(verilog: &str, name: &str, command_bits: usize) -> String {
    format!(
        "{verilog}
module four (input clk_i, rst_i, input [{command_bits}-1:0] cmd_i, output done_o);
    {name} inner (.clk_i(clk_i), .rst_i(rst_i), .cmd_i(cmd_i), .load_i(1'b0), .done_o(done_o));
endmodule"
    )
}

/// Checks the modules as `0.v`, `1.v` and so on. A loaded computer must not change the outcome, so
/// the time limit is long, unless `options` has one.
pub fn hand_in(modules: &[impl AsRef<[u8]>], options: &[&str]) -> Run {
    let (folder, mut command) = (tempfile::tempdir().unwrap(), command());
    command.current_dir(&folder).arg("check").args(options);
    if !options.contains(&"--timeout") {
        command.args(["--timeout", "1000"]);
    }
    for (number, module) in modules.iter().enumerate() {
        fs::write(folder.path().join(format!("{number}.v")), module).unwrap();
        command.arg(format!("{number}.v"));
    }
    finish(command, "")
}

/// One record for each module. The exit code must be `code`.
#[track_caller]
pub fn verdicts(modules: &[impl AsRef<[u8]>], options: &[&str], code: i32) -> Vec<Value> {
    let run = hand_in(modules, &[options, &["--json"]].concat());
    assert_eq!((run.code, run.records().len()), (code, modules.len()), "{run:?}");
    run.records()
}
