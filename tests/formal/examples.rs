#[path = "../../examples/cube_order.rs"]
mod cube_order;

use permafrost::cube::{Cube, Face, Turn};

/// The order of `R U` in the software model.
fn order() -> usize {
    let turns = [Face::R, Face::U].map(|face| Turn::new(face, 1).unwrap());
    let solves = |&repeats: &usize| Cube::SOLVED.after(&turns.repeat(repeats)) == Cube::SOLVED;
    (1..100).find(solves).unwrap()
}

#[test]
fn the_machine_works_as_a_block_of_another_design() {
    cube_order::main();
    assert_eq!(cube_order::repeats(), Some(order()));
    assert!(cube_order::verilog().contains("module top$cube("));
}

/// What an example bench prints in Icarus, around the output of `permafrost verilog MODULE`.
#[cfg(feature = "tool-tests")]
fn in_icarus(bench: &str, module: &str) -> String {
    use permafrost_sim::tools::{Tool, Workspace};

    let mut workspace = Workspace::temporary(&Default::default()).unwrap();
    workspace.write("module.v", crate::support::run(&["verilog", module]).stdout).unwrap();
    let bench = format!("{}/examples/{bench}", env!("CARGO_MANIFEST_DIR"));
    let [iverilog, vvp] = ["iverilog", "vvp"].map(|name| Tool::new(name, "iverilog"));
    workspace.run(iverilog, &["-o", "run", &bench, "module.v"]).unwrap();
    workspace.run(vvp, &["run"]).unwrap()
}

#[cfg(feature = "tool-tests")]
#[test]
fn the_machine_works_in_a_verilog_testbench() {
    let printed = in_icarus("cube_order.v", "cube");
    assert!(printed.starts_with(&format!("R U has order {}\n", order())), "{printed}");
}

#[cfg(feature = "tool-tests")]
#[test]
fn the_solver_works_in_a_verilog_testbench() {
    let word =
        |scramble: &str| permafrost_hdl::protocol::cube2::encode_cube(&scramble.parse().unwrap());
    let expected = format!(
        "0a418820: solved\n{:08x}: R'\n{:08x}: F U2 R'\n0a418821: impossible\n",
        word("R"),
        word("R U2 F'")
    );
    let printed = in_icarus("cube_solver.v", "cube-solver");
    assert!(printed.starts_with(&expected), "{printed}");
}

/// A warning makes Verilator fail.
#[cfg(feature = "tool-tests")]
#[test]
fn every_machine_passes_lint_with_no_waiver() {
    use permafrost_sim::tools::{VERILATOR, Workspace};

    let mut workspace = Workspace::temporary(&Default::default()).unwrap();
    for machine in ["cube", "lights", "line"] {
        let verilog = crate::support::run(&["verilog", machine]).stdout;
        assert!(verilog.contains("endmodule") && !verilog.contains("lint_off"), "{machine}");
        workspace.write("machine.v", verilog).unwrap();
        workspace.run(VERILATOR, &["--lint-only", "machine.v"]).unwrap();
    }
}
