//! `permafrost check` and `permafrost verilog --skeleton`.

#[cfg(feature = "tool-tests")]
mod class;
#[cfg(feature = "tool-tests")]
mod refused;
#[cfg(feature = "tool-tests")]
mod right;
#[cfg(feature = "tool-tests")]
mod wrong;

use crate::support::run;

#[test]
fn a_skeleton_has_the_ports_and_the_specification_but_no_logic() {
    for (machine, promise) in [
        (&["cube"][..], "DBL corner"),
        (&["lights"], "change only while rst_i is high"),
        (&["line"], "1 to 6 once"),
        (&["--puzzle", "skewb"], "code 1, move "),
    ] {
        let skeleton = run(&[&["verilog", "--skeleton"], machine].concat()).stdout;
        let (comment, module) = skeleton.split_once("\nmodule ").unwrap();
        assert!(comment.lines().all(|line| line.starts_with("//")), "{comment}");
        assert!(comment.contains(promise) && comment.contains("You may rely on"), "{comment}");
        assert!(module.contains("output wire done_o") && module.matches(';').count() == 1);
    }
}

#[test]
fn what_cannot_be_asked_is_refused() {
    run(&["verilog", "--skeleton"]).assert_failure(2, "register machine");
    run(&["verilog", "cube-solver", "--skeleton"]).assert_failure(2, "register machine");
    run(&["check", "a.v"]).assert_failure(2, "--machine");
    run(&["check", "a.v", "--machine", "cube", "--puzzle", "skewb"]).assert_failure(2, "--puzzle");
    run(&["check", "a.v", "b.v", "--machine", "cube", "--vcd", "w"]).assert_failure(2, "one file");
    run(&["check", "no-such.v", "--machine", "cube"]).assert_failure(2, "no-such.v: cannot read");
}
